import KnobsDescription

/// A row with an on/off switch.
public struct SwitchRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a truth value.
  public init(_ title: String, _ keyPath: WritableKeyPath<Root, Bool>, description: String? = nil, key: String? = nil) {
    let row = SettingDescription(row: title, help: description, kind: .toggle)
    body = AnyRow(Field(row, keyPath, key: key, probes: [false, true]))
  }

  /// Makes a row that is on while an optional is not nil. Switching it on sets that to `new`.
  public init<Value: Codable & Equatable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, Value?>, new: @autoclosure @escaping () -> Value,
    description: String? = nil, key: String? = nil
  ) {
    let row = SettingDescription(row: title, help: description, kind: .toggle)
    let isThere = ValueTransformer<Value?>(
      show: { .bool($0 != nil) }, read: { $0.bool == true ? new() : nil }, showsOnlyForm: true)
    body = AnyRow(Field(row, keyPath, key: key, probes: [nil, new()], presentation: isThere))
  }
}

/// A row with a check box.
public struct CheckRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a truth value.
  public init(_ title: String, _ keyPath: WritableKeyPath<Root, Bool>, description: String? = nil, key: String? = nil) {
    let row = SettingDescription(row: title, help: description, kind: .toggle, controlHint: .checkBox)
    body = AnyRow(Field(row, keyPath, key: key, probes: [false, true]))
  }
}
