import KnobsDescription
import KnobsDocument

/// A field of a struct, or an item of a field that is a list.
final class FieldSetting<Config: Codable & Equatable>: Setting {
  let description: Description
  let control: Control
  let keys: [ConfigPath]
  let value: Observable<ConfigValue?>

  var keyPath: AnyKeyPath?
  var isOptional: Bool = false

  var isEnabled: Derived<Bool>?

  /// The app's own limit on a text. It throws what would be accepted.
  var validate: @Sendable (String) throws -> Void = { _ in }

  /// Does to a copy of the config what writing `value` would do to the real one.
  var write: (inout Config, ConfigValue) -> Void = { _, _ in }

  private weak var model: StructModel<Config>?

  /// For an item, its list and its place there. A setting belongs to an index, not to the item that is there now.
  private weak var list: FieldSetting?
  private var index: Int?
  private var items: [Int: FieldSetting] = [:]

  init(
    _ description: Description, control: Control? = nil, keys: [ConfigPath],
    value: Observable<ConfigValue?>, in model: StructModel<Config>?
  ) {
    self.description = description
    self.keys = keys
    self.value = value
    self.model = model
    let own = description.likeliest.map { Control(for: $0, in: description, example: nil) }
    self.control = control ?? own ?? .raw
  }

  /// A key that only a command can name: a table of fields, or a key that the struct does not know.
  convenience init(withoutRowAt key: ConfigPath, in model: StructModel<Config>) {
    let value = Observable(model.value(at: key))
    self.init(Description(title: key.description), keys: [key], value: value, in: model)
  }

  var title: String { description.title ?? "" }
  var role: SettingRole { index == nil ? .declared : .item }
  var isSecret: Bool { description.look == .password }
  var variant: Variant? { description.likeliest }
  var alternatives: [Variant] { [] }
  var currentValue: ConfigValue? { value.value }
  var defaultValue: ConfigValue? { description.defaultValue }

  var searchText: SearchText { SearchText(of: self) }

  var origin: ValueOrigin {
    if let list { return list.origin }
    if keys.contains(where: { model?.contents.values[$0] != nil }) { return .file }
    return currentValue == nil ? .nowhere : .byDefault
  }

  var problem: SettingProblem? {
    guard let model, index == nil else { return nil }
    let cause = model.last.problems.first { keys.contains(where: $0.path.overlaps) }
    guard let cause else { return nil }
    let found = model.contents.values[cause.path].map { value -> SettingProblem.Found in
      isSecret ? .secret(value.type) : .value(model.masking(value, at: cause.path))
    }
    return SettingProblem(cause: cause, rowKey: key, found: found)
  }

  var facts: [SettingFact] {
    if variant?.kind == .list, let items = currentValue?.list {
      return [.items(count: items.count, first: Array(items.prefix(12)))]
    }
    guard help == nil, let defaultLabel else { return [] }
    return [.hasDefault(defaultLabel)]
  }

  var page: Form.Page? {
    guard variant?.kind == .list else { return nil }
    return Form.Page(title: title, owner: self) { [self] _ in
      [Form.Group(title: title, settings: currentItems(), owner: self)]
    }
  }

  var offers: Set<SettingOffer> {
    if let index {
      let count = list?.currentValue?.list?.count ?? 0
      return SettingOffer.moves(ofItemAt: index, among: count).union([.reset])
    }
    var offers: Set<SettingOffer> = variant?.kind == .list ? [.addItem] : []
    if isSet || problem != nil { offers.insert(.reset) }
    return offers
  }

  /// What the row's own limits have against a value.
  func problem(with value: ConfigValue) -> ValueProblem? {
    let key = key ?? .root
    if let advice = variant?.kind.advice(for: value) { return ValueProblem(at: key, advice) }
    do {
      if let text = value.string { try validate(text) }
      return nil
    } catch {
      return ValueProblem(at: key, Quotation(String(describing: error)))
    }
  }

  func refusal(of value: ConfigValue) -> Refusal? {
    if let problem = problem(with: value) { return .value(problem) }
    guard let model else { return nil }
    var candidate = model.config.value
    write(&candidate, value)
    return model.refusal(of: candidate, editing: keyPath)
  }

  func value(of text: String, from source: TextSource) throws(Refusal) -> ConfigValue {
    guard let model else { return .string(text) }
    let reader = TextReader(key: key ?? .root, traits: model.traits)
    switch source {
    case .control:
      return try reader.value(of: text, as: variant?.kind ?? .raw)
    case .json:
      return try reader.value(ofJSON: text, replacing: currentValue)
    case .argument:
      do {
        return try reader.value(of: text, like: currentValue)
      } catch {
        guard description.isBinding else { throw reader.refusal(.orChangeType(error)) }
        throw problem(with: .string(text)).map(Refusal.value) ?? reader.refusal(error)
      }
    }
  }

  func perform(_ action: SettingAction) throws(Refusal) -> ConfigPath? {
    model?.target?.endGestures()
    switch (action, index) {
    case (.reset, nil):
      try model?.reset(keys)
    case (.reset, let index?):
      try list?.changeList(by: .remove(Self.path(ofItem: index)))
    case (.move(let distance), let index?):
      try list?.changeList(by: .move(Self.path(ofItem: index), to: index + distance))
      return list?.key?.appending(.index(index + distance))
    case (.addItem, _):
      let count = currentValue?.list?.count ?? 0
      try changeList(by: .insert(Self.path(ofItem: count), .string("")))
      return key?.appending(.index(count))
    case (.set(let new), _):
      if let key { try model?.set(key, to: new) }
    default:
      break
    }
    return nil
  }

  /// Ends the settings of the items that another program may have moved.
  func discardItems(after change: ListChange) {
    items = items.filter { change.keepsItem(at: $0.key) }
  }

  private static func path(ofItem index: Int) -> ConfigPath { ConfigPath([.index(index)]) }

  private func changeList(by edit: ConfigEdit) throws(Refusal) {
    guard let changed = try? currentValue?.applying([edit]) else { return }
    if let refusal = refusal(of: changed) { throw refusal }
    value <~ changed
  }

  private func currentItems() -> [FieldSetting] {
    let count = currentValue?.list?.count ?? 0
    return (0..<count).map { index in
      let item = items[index] ?? makeItem(at: index)
      items[index] = item
      return item
    }
  }

  private func makeItem(at index: Int) -> FieldSetting {
    func replacing(in list: ConfigValue?, by item: ConfigValue?) -> ConfigValue? {
      guard let item, list?[.index(index)] != nil else { return list }
      return try? list?.applying([.set(Self.path(ofItem: index), item)])
    }
    let item = FieldSetting(
      Description(row: FormTitle.item(at: index), kind: .text),
      keys: key.map { [$0.appending(.index(index))] } ?? [],
      value: value.map(get: { $0?[.index(index)] }, set: { $0 = replacing(in: $0, by: $1) }),
      in: model)
    item.list = self
    item.isEnabled = isEnabled
    item.index = index
    item.write = { [value, write] config, new in
      if let list = replacing(in: value.value, by: new) { write(&config, list) }
    }
    return item
  }
}

extension ValueKind {
  /// What would be accepted instead of `value`, in the words that the control itself uses.
  fileprivate func advice(for value: ConfigValue) -> EntryAdvice? {
    switch self {
    case .integer(let range):
      let isValid = value.number?.exactly(Int128.self).map(range.contains) == true
      return isValid ? nil : .wholeNumberWithin(range)
    case .decimal(let range):
      let isValid = value.number.map { $0.isFinite && range.contains($0.double) } == true
      return isValid ? nil : .numberWithin(range)
    case .toggle:
      return value.bool == nil ? .bool : nil
    default:
      return nil
    }
  }
}
