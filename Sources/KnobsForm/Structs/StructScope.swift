import KnobsDocument

/// The model of a struct as its settings see it, without its type.
@MainActor
protocol AnyStructModel: FormModel {
  var file: StructLoadResult { get }
  var traits: FormatTraits { get }
  var target: (any EditTarget)? { get }

  /// Why the config must not become this.
  func refusal(of candidate: EncodedValue, intent: ChangeIntent) -> Refusal?
  func sendChanges(intent: ChangeIntent, in gesture: EditGesture?)

  /// Edits the file itself, unless loading would then find a problem.
  func submit(_ edits: [ConfigEdit]) throws(Refusal)
  func reset(_ keys: [ConfigPath]) throws(Refusal)
}

/// The struct that a row's key path starts from: the config, or an item somewhere in it.
@MainActor
struct StructScope<Root: Codable & Equatable> {
  let value: Observable<Root>
  let defaults: () -> Root

  /// Its place in the file. Nil for an item whose list has none.
  let key: () -> ConfigPath?

  /// The whole config, if this part of it were another.
  let encodeConfig: (Root) throws -> EncodedValue

  private(set) var isEnabled: Derived<Bool>?
  private(set) weak var model: (any AnyStructModel)?

  init(of config: Observable<Root>, defaults: @escaping () -> Root, model: any AnyStructModel) {
    value = config
    self.defaults = defaults
    self.model = model
    key = { .root }
    encodeConfig = { try EncodedValue($0) }
  }

  /// A part of another scope.
  init<Whole>(
    in whole: StructScope<Whole>, defaults: @escaping () -> Root, key: @escaping () -> ConfigPath?,
    get: @escaping @MainActor (Whole) -> Root, set: @escaping @MainActor (inout Whole, Root) -> Void
  ) {
    value = whole.value.map(get: get, set: set)
    self.defaults = defaults
    self.key = key
    isEnabled = whole.isEnabled
    model = whole.model
    encodeConfig = { part in
      var changed = whole.value.value
      set(&changed, part)
      return try whole.encodeConfig(changed)
    }
  }

  func enabled(when conditions: [Condition<Root>]) -> StructScope {
    guard !conditions.isEmpty else { return self }
    let holds = value.map { root in conditions.allSatisfy { $0(root) } }
    var scope = self
    scope.isEnabled = combine(isEnabled ?? Observable(true), holds).map { $0.first && $0.second }
    return scope
  }

  func refusal(of candidate: Root, intent: ChangeIntent) -> Refusal? {
    (try? encodeConfig(candidate)).flatMap { model?.refusal(of: $0, intent: intent) }
  }

  /// Makes a change as one undo step, or throws why not.
  func change(intent: ChangeIntent = ChangeIntent(), _ body: (inout Root) -> Void) throws(Refusal) {
    var changed = value.value
    body(&changed)
    if let refusal = refusal(of: changed, intent: intent) { throw refusal }
    transaction {
      value <~ changed
      model?.sendChanges(intent: intent, in: nil)
    }
  }
}
