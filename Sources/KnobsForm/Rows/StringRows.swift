import KnobsDescription
import KnobsDocument

/// A row for a secret. It shows as dots, and search does not look at it.
///
/// The file holds it as plain text, and is made private (0600) for that. `KnobsKeyring` keeps it out of the file.
public struct PasswordRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a string.
  public init(_ title: String, _ keyPath: WritableKeyPath<Root, String>, description: String? = nil, key: String? = nil)
  {
    let row = SettingDescription(row: title, help: description, kind: .text, controlHint: .password)
    body = AnyRow(Field(row, keyPath, key: key, probes: textProbes))
  }
}

/// A row for several lines of text.
public struct TextViewRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a string.
  public init(_ title: String, _ keyPath: WritableKeyPath<Root, String>, description: String? = nil, key: String? = nil)
  {
    let row = SettingDescription(row: title, help: description, kind: .text, controlHint: .multiline)
    body = AnyRow(Field(row, keyPath, key: key, probes: textProbes))
  }
}

/// A row for a colour such as `#3584e4`, which can be typed or picked.
public struct ColorRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a string.
  public init(_ title: String, _ keyPath: WritableKeyPath<Root, String>, description: String? = nil, key: String? = nil)
  {
    let row = SettingDescription(row: title, help: description, kind: .text, controlHint: .color)
    let field = Field(row, keyPath, key: key, probes: ["#000000", "#ffffff"])
    body = AnyRow(field, control: .color(takesAnyText: false))
  }

  /// Makes a row for an optional string, which is nil while the field is empty.
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, String?>, description: String? = nil, key: String? = nil
  ) {
    let row = SettingDescription(row: title, help: description, kind: .text, controlHint: .color)
    let field = Field(row, keyPath, key: key, probes: ["#000000", "#ffffff"], isOptional: true)
    body = AnyRow(field, control: .color(takesAnyText: false))
  }
}

/// A row for a font such as `Cantarell Bold 11`.
public struct FontRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a string.
  public init(_ title: String, _ keyPath: WritableKeyPath<Root, String>, description: String? = nil, key: String? = nil)
  {
    let row = SettingDescription(row: title, help: description, kind: .text, controlHint: .font)
    body = AnyRow(Field(row, keyPath, key: key, probes: ["Sans 10", "Serif 12"]))
  }

  /// Makes a row for an optional string, which is nil until a font is picked.
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, String?>, description: String? = nil, key: String? = nil
  ) {
    let row = SettingDescription(row: title, help: description, kind: .text, controlHint: .font)
    body = AnyRow(Field(row, keyPath, key: key, probes: ["Sans 10", "Serif 12"], isOptional: true))
  }
}

/// A row that records a key press, as in `<Control>t`. It is empty while there is none.
public struct ShortcutRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a string.
  public init(_ title: String, _ keyPath: WritableKeyPath<Root, String>, description: String? = nil, key: String? = nil)
  {
    let row = SettingDescription(row: title, help: description, kind: .text)
    // Only GTK knows the names of keys, so this is about their look alone.
    let spelling = Conversion<String, String>(format: \.self) { text in
      let key = text.utf8.reversed().prefix { $0 != UInt8(ascii: ">") }
      let isName = !key.isEmpty && key.allSatisfy(\.isBareKey)
      guard isName || text.isEmpty else { throw InvalidValue.shortcut }
      return text
    }
    let probes = ["<Control>a", "<Alt>b"]
    let field = Field(row, keyPath, key: key, probes: probes, presentation: ValueTransformer(through: spelling))
    body = AnyRow(field, control: .shortcut, pattern: .shortcut)
  }
}
