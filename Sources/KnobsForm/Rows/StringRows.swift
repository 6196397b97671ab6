import KnobsDescription

/// A row for a secret. It shows as dots, and search does not look at it. The file holds it as plain text.
public struct PasswordRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a string.
  public init(_ title: String, _ keyPath: WritableKeyPath<Root, String>, description: String? = nil, key: String? = nil)
  {
    let row = Description(row: title, help: description, kind: .text, look: .password)
    body = AnyRow(row, keyPath, key: key, probes: textProbes)
  }
}

/// A row for several lines of text.
public struct TextViewRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a string.
  public init(_ title: String, _ keyPath: WritableKeyPath<Root, String>, description: String? = nil, key: String? = nil)
  {
    let row = Description(row: title, help: description, kind: .text, look: .multiline)
    body = AnyRow(row, keyPath, key: key, probes: textProbes)
  }
}

/// A row for a colour such as `#3584e4`, which can be typed or picked.
public struct ColorRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a string.
  public init(_ title: String, _ keyPath: WritableKeyPath<Root, String>, description: String? = nil, key: String? = nil)
  {
    let row = Description(row: title, help: description, kind: .text, look: .color)
    let probes = ["#000000", "#ffffff"]
    body = AnyRow(row, keyPath, key: key, probes: probes, control: .color(takesAnyText: false))
  }
}

/// A row for a font such as `Cantarell Bold 11`.
public struct FontRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a string.
  public init(_ title: String, _ keyPath: WritableKeyPath<Root, String>, description: String? = nil, key: String? = nil)
  {
    let row = Description(row: title, help: description, kind: .text, look: .font)
    body = AnyRow(row, keyPath, key: key, probes: ["Sans 10", "Serif 12"])
  }
}

/// A row for the path of a file or a folder, which can be typed or picked.
public struct PathRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a string.
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, String>, choosesFolder: Bool = false, description: String? = nil,
    key: String? = nil
  ) {
    let look: Description.Look = choosesFolder ? .folder : .file
    let row = Description(row: title, help: description, kind: .text, look: look)
    body = AnyRow(row, keyPath, key: key, probes: textProbes)
  }
}

/// A row for a list of strings, whose items are edited, added, removed and moved on a sub-page.
public struct ListRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for an array of strings.
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, [String]>, description: String? = nil, key: String? = nil
  ) {
    let row = Description(row: title, help: description, kind: .list)
    body = AnyRow(row, keyPath, key: key, probes: [[], textProbes])
  }
}
