import KnobsDescription
import KnobsDocument

/// A row of a ``Group``. A row of your own returns another row's `body`.
@MainActor
public protocol Row<Root> {
  /// The config type that the row's key path starts from.
  associatedtype Root: Codable & Equatable

  /// The row, with its kind erased.
  var body: AnyRow<Root> { get }
}

extension Row {
  /// This row, greyed out while a field, or a computed property, of the config is false.
  ///
  /// ```swift
  /// TextRow("Proxy", \.proxyHost).enabled(by: \.usesProxy)
  /// ```
  public func enabled(by condition: KeyPath<Root, Bool>) -> AnyRow<Root> {
    AnyRow { model in
      let setting = body.resolve(model)
      let holds = model.config.map { $0[keyPath: condition] }
      let earlier = setting.isEnabled ?? Observable(true)
      setting.isEnabled = combine(earlier, holds).map { $0.first && $0.second }
      return setting
    }
  }
}

/// A row of any kind.
@MainActor
public struct AnyRow<Root: Codable & Equatable>: Row {
  let resolve: (StructModel<Root>) -> any DeclaredSetting

  /// The row itself.
  public var body: AnyRow<Root> { self }

  init(resolve: @escaping (StructModel<Root>) -> any DeclaredSetting) {
    self.resolve = resolve
  }

  /// A row that edits no field.
  package init(_ title: String, help: String?, control: @escaping (Observable<Root>) -> Control) {
    self.init { PlainSetting(title, help: help, control: control($0.config)) }
  }

  /// A row that edits one field. `probes` are two or more values of it that differ in every key that it stands for.
  init<Value: Codable & Equatable>(
    _ row: Description, _ keyPath: WritableKeyPath<Root, Value>, key: String?,
    probes: [Value], isOptional: Bool = false, control: Control? = nil,
    validate: @escaping @Sendable (String) throws -> Void = { _ in }
  ) {
    self.init { model in
      var description = row
      let fallback = ConfigValue(encoding: model.defaults[keyPath: keyPath])
      description.fallback = fallback.map { Description.Default($0, authority: .binding) }
      let given = key.flatMap { try? [ConfigPath(parsing: $0)] }
      let keys = given ?? findKeys(of: keyPath, in: model.defaults, probes: probes)
      let value = model.config[keyPath].map(get: { ConfigValue(encoding: $0) }, set: assign)
      let setting = FieldSetting(description, control: control, keys: keys, value: value, in: model)
      setting.keyPath = keyPath
      setting.isOptional = isOptional
      setting.validate = validate
      setting.write = { assign(&$0[keyPath: keyPath], $1) }
      return setting
    }
  }

  /// A row that edits one field in a control that is made elsewhere.
  package init<Value: Codable & Equatable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, Value>, help: String?,
    key: String?, control: @escaping (Observable<Value>) -> Control
  ) {
    self.init { model in
      let row = AnyRow(
        Description(row: title, help: help, kind: .raw), keyPath, key: key,
        probes: probes(around: model.defaults[keyPath: keyPath]),
        control: control(model.config[keyPath]))
      return row.resolve(model)
    }
  }
}

/// A setting that comes from a row.
protocol DeclaredSetting: Setting {
  var isEnabled: Derived<Bool>? { get set }
}

extension PlainSetting: DeclaredSetting {}
extension FieldSetting: DeclaredSetting {}

extension Description {
  /// What a row says about its field.
  init(row title: String, help: String? = nil, kind: ValueKind, look: Look = .plain, step: ConfigNumber? = nil) {
    self.init(title: title, help: help)
    var details = Variant.Details()
    details.step = step
    let variant = Variant(kind, authority: .binding, details: details)
    variants = [variant]
    likeliest = variant
    standing = .named
    self.look = look
  }
}

/// A value that the field's type cannot hold leaves it as it is.
private func assign<Value: Decodable>(_ field: inout Value, _ value: ConfigValue?) {
  if let decoded = try? (value ?? .null).decoded(as: Value.self) { field = decoded.value }
}
