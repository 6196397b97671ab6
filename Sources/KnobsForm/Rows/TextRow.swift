import KnobsDescription

/// A row with a one-line text field.
///
/// Like every row that edits a field, it finds the field's key by itself; `key` overrides that.
public struct TextRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a string. `validate` throws, for example an `InvalidValue`, to refuse a text.
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, String>, description: String? = nil, key: String? = nil,
    validate: @escaping @Sendable (String) throws -> Void = { _ in }
  ) {
    let row = Description(row: title, help: description, kind: .text)
    body = AnyRow(row, keyPath, key: key, probes: textProbes, validate: validate)
  }

  /// Makes a row for an optional string, which is nil while the field is empty.
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, String?>, description: String? = nil, key: String? = nil,
    validate: @escaping @Sendable (String) throws -> Void = { _ in }
  ) {
    let row = Description(row: title, help: description, kind: .text)
    body = AnyRow(row, keyPath, key: key, probes: textProbes, isOptional: true, validate: validate)
  }
}
