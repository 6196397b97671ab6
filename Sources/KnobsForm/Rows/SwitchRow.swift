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
