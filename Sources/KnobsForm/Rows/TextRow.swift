import KnobsDocument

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
    body = AnyRow(
      title, keyPath, description: description, key: key, control: .text, probes: textProbes, rule: textRule(validate))
  }

  /// Makes a row for an optional string, which is nil while the field is empty.
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, String?>, description: String? = nil, key: String? = nil,
    validate: @escaping @Sendable (String) throws -> Void = { _ in }
  ) {
    body = AnyRow(
      title, keyPath, description: description, key: key, control: .text, probes: textProbes, isOptional: true,
      rule: textRule(validate))
  }
}

/// They differ in each word, so that a field which is split into several keys reveals them all.
let textProbes: [String] = ["a b c", "d e f"]

func textRule(_ validate: @escaping @Sendable (String) throws -> Void) -> @Sendable (ConfigValue) -> String? {
  { value in
    guard let text = value.string else { return nil }
    do {
      try validate(text)
      return nil
    } catch {
      return String(describing: error)
    }
  }
}
