/// A row that shows text computed from the config.
public struct InfoRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row that shows `text` under its title, and a button to copy it if `isCopyable`.
  public init(_ title: String, isCopyable: Bool = false, text: @escaping (Root) -> String) {
    body = AnyRow(title, help: nil) { .info($0.map { text($0) }, isCopyable: isCopyable) }
  }
}

/// A row with a push button.
public struct ButtonRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row whose button calls `action` with the config. `status` is shown under the title as it changes.
  public init(
    _ title: String, button: String, description: String? = nil, status: Derived<String>? = nil,
    action: @escaping @MainActor (Observable<Root>) -> Void
  ) {
    body = AnyRow(title, help: description) { config in
      .button(button, status: status) { action(config) }
    }
  }
}
