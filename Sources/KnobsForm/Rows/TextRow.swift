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
    let row = SettingDescription(row: title, help: description, kind: .text)
    let text = ValueTransformer<String>(validatingText: validate)
    body = AnyRow(Field(row, keyPath, key: key, probes: textProbes, presentation: text))
  }

  /// Makes a row for an optional string, which is nil while the field is empty.
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, String?>, description: String? = nil, key: String? = nil,
    validate: @escaping @Sendable (String) throws -> Void = { _ in }
  ) {
    let row = SettingDescription(row: title, help: description, kind: .text)
    let text = ValueTransformer<String?>(validatingText: validate)
    body = AnyRow(Field(row, keyPath, key: key, probes: textProbes, isOptional: true, presentation: text))
  }

  /// Makes a row for any value that has a text: `TextRow("Home Page", \.homePage, through: .url)`.
  ///
  /// The file holds the value as it encodes itself. What the conversion refuses is refused there too.
  public init<Value: Codable & Equatable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, Value>, through conversion: Conversion<Value, String>,
    description: String? = nil, key: String? = nil
  ) {
    let row = SettingDescription(row: title, help: description, kind: .text)
    let text = ValueTransformer(through: conversion)
    body = AnyRow(Field(row, keyPath, key: key, presentation: text))
  }

  /// Makes a row for an optional value that has a text, which is nil while the field is empty.
  public init<Value: Codable & Equatable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, Value?>, through conversion: Conversion<Value, String>,
    description: String? = nil, key: String? = nil
  ) {
    let row = SettingDescription(row: title, help: description, kind: .text)
    let text = ValueTransformer(through: conversion).optional
    body = AnyRow(Field(row, keyPath, key: key, isOptional: true, presentation: text))
  }
}
