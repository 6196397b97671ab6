/// A row with an on/off switch.
public struct SwitchRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a truth value.
  public init(_ title: String, _ keyPath: WritableKeyPath<Root, Bool>, description: String? = nil, key: String? = nil) {
    body = AnyRow(title, keyPath, description: description, key: key, control: .toggle, probes: [false, true])
  }
}

/// A row with a check box.
public struct CheckRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a truth value.
  public init(_ title: String, _ keyPath: WritableKeyPath<Root, Bool>, description: String? = nil, key: String? = nil) {
    body = AnyRow(title, keyPath, description: description, key: key, control: .check, probes: [false, true])
  }
}
