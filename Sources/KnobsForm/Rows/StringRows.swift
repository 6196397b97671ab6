/// A row for a secret. It shows as dots, and search does not look at it. The file holds it as plain text.
public struct PasswordRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a string.
  public init(_ title: String, _ keyPath: WritableKeyPath<Root, String>, description: String? = nil, key: String? = nil)
  {
    body = AnyRow(title, keyPath, description: description, key: key, control: .password, probes: textProbes)
  }
}

/// A row for several lines of text.
public struct TextViewRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a string.
  public init(_ title: String, _ keyPath: WritableKeyPath<Root, String>, description: String? = nil, key: String? = nil)
  {
    body = AnyRow(title, keyPath, description: description, key: key, control: .multiline, probes: textProbes)
  }
}

/// A row for a colour such as `#3584e4`, which can be typed or picked.
public struct ColorRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a string.
  public init(_ title: String, _ keyPath: WritableKeyPath<Root, String>, description: String? = nil, key: String? = nil)
  {
    body = AnyRow(title, keyPath, description: description, key: key, control: .color, probes: ["#000000", "#ffffff"])
  }
}

/// A row for a font such as `Cantarell Bold 11`.
public struct FontRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a string.
  public init(_ title: String, _ keyPath: WritableKeyPath<Root, String>, description: String? = nil, key: String? = nil)
  {
    body = AnyRow(title, keyPath, description: description, key: key, control: .font, probes: ["Sans 10", "Serif 12"])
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
    body = AnyRow(
      title, keyPath, description: description, key: key, control: .path(isFolder: choosesFolder), probes: textProbes)
  }
}

/// A row for a list of strings, whose items can be edited, added, removed and moved.
public struct ListRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for an array of strings.
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, [String]>, description: String? = nil, key: String? = nil
  ) {
    body = AnyRow(title, keyPath, description: description, key: key, control: .list, probes: [[], textProbes])
  }
}
