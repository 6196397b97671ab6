import KnobsDescription
import KnobsDocument

/// A row with a drop-down list. A value in the file that decodes, but is none of the choices, is kept and shown.
public struct ComboRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for one of `choices`. `label` words each for the user.
  public init<Choice: Codable & Hashable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, Choice>, choices: [Choice], description: String? = nil,
    key: String? = nil, label: (Choice) -> String = { "\($0)" }
  ) {
    let row = SettingDescription(row: title, help: description, kind: choices.kind(label))
    body = AnyRow(Field(row, keyPath, key: key, probes: choices.probes))
  }

  /// Makes a row for the case of an enum, whatever its payload. Picking another sets the value that `cases` has for it.
  public init<Value: Codable & Equatable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, Value>, cases: [Value], description: String? = nil,
    key: String? = nil, label: (Value) -> String
  ) {
    func name(_ value: Value) -> ConfigValue { .string(Mirror(reflecting: value).children.first?.label ?? "\(value)") }
    let row = SettingDescription(
      row: title, help: description, kind: .choice(cases.map { Choice(name($0), title: label($0)) }))
    let byName = ValueTransformer<Value>(
      show: name,
      read: { picked in
        guard let value = cases.first(where: { name($0) == picked }) else { throw InputError.notDecodable }
        return value
      }, showsOnlyForm: true)
    body = AnyRow(Field(row, keyPath, key: key, probes: cases, presentation: byName))
  }

  /// Makes a row whose choices follow the config: `choices: { $0.profiles.map(\.name) }`.
  public init<Choice: Codable & Hashable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, Choice>, choices: @escaping (Root) -> [Choice],
    description: String? = nil, key: String? = nil, label: @escaping (Choice) -> String = { "\($0)" }
  ) {
    self.init(title, keyPath, choices: choices, description: description, key: key) { choice, _ in label(choice) }
  }

  /// The same with labels that follow it too, as the name of the item that an id stands for.
  public init<Choice: Codable & Hashable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, Choice>, choices: @escaping (Root) -> [Choice],
    description: String? = nil, key: String? = nil, label: @escaping (Choice, Root) -> String
  ) {
    let row = SettingDescription(row: title, help: description, kind: .choice([]))
    let field = Field(row, keyPath, key: key, probes: [Choice]().probes)
    let kind = { (root: Root) in
      // A value that is no longer offered needs its label too.
      let present = [root[keyPath: keyPath]].filter { ConfigValue(encoding: $0) != nil }
      return (choices(root) + present).uniqued().kind { label($0, root) }
    }
    var body = AnyRow(field) { scope in
      let present = SettingDescription(row: title, help: description, kind: kind(scope.value.value))
      return FieldSetting(field, as: present, in: scope)
    }
    body.isOutdated = { setting, root in setting.variant?.kind != kind(root) }
    self.body = body
  }
}

/// A row with joined buttons, for a few short choices.
public struct SegmentsRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for one of `choices`. `label` words each for the user.
  public init<Choice: Codable & Hashable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, Choice>, choices: [Choice], description: String? = nil,
    key: String? = nil, label: (Choice) -> String = { "\($0)" }
  ) {
    let row = SettingDescription(row: title, help: description, kind: choices.kind(label), controlHint: .segments)
    body = AnyRow(Field(row, keyPath, key: key, probes: choices.probes))
  }
}

extension Array where Element: Codable {
  fileprivate func kind(_ label: (Element) -> String) -> ValueKind {
    .choice(map { Choice(ConfigValue(encoding: $0) ?? .null, title: label($0)) })
  }

  /// A list of names may hold nothing but the default, so for strings two more values are tried.
  fileprivate var probes: [Element] {
    prefix(2) + (textProbes as? [Element] ?? [])
  }
}
