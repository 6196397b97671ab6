/// A row with a widget of your own.
public struct CustomRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row whose widget is bound to one field. The row has a marker and a reset button like any other.
  ///
  /// `widget` is called each time that the row is drawn: on its page, and among search results.
  public init<Value: Codable & Equatable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, Value>,
    description: String? = nil, key: String? = nil,
    widget: @escaping @MainActor (Observable<Value>) -> Widget
  ) {
    body = AnyRow(title, keyPath, help: description, key: key) { field in
      .custom { widget(field) }
    }
  }

  /// Makes a row whose widget may use the whole config.
  public init(_ title: String, description: String? = nil, widget: @escaping @MainActor (Observable<Root>) -> Widget) {
    body = AnyRow(title, help: description) { config in .custom { widget(config) } }
  }
}
