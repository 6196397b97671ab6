/// A file's bytes and the values in them.
///
/// An edit changes as few bytes as it can. The result is scanned again and must hold exactly the intended values, or
/// the edit is refused and the document stays as it was.
package struct ConfigDocument {
  package let format: ConfigFormat

  let encoding: TextEncoding
  var text: SourceText
  var root: Node

  package init(bytes: [UInt8], format: ConfigFormat) throws(DocumentError) {
    self.format = format
    encoding = try TextEncoding(of: bytes)
    if format == .toml, case .utf16 = encoding {
      throw DocumentError("the file is in UTF-16, but TOML must be UTF-8", at: SourceLocation(line: 1, column: 1))
    }
    text = try encoding.decode(bytes)
    try text.requireNoNUL()
    root = try format.syntax.parse(text)
  }

  package var value: ConfigValue { root.value }
  package var bytes: [UInt8] { encoding.encode(text) }

  /// The file's text, whatever its encoding.
  package var plainText: String { text.string(0..<text.count) }

  /// What is legal, or at least kept, but probably not meant: repeated keys, and lines that are not understood.
  package var warnings: [DocumentError] {
    let sorted = root.warnings.sorted { $0.offset < $1.offset }
    return zip(sorted, text.locations(of: sorted.map(\.offset))).map { DocumentError($0.message, at: $1) }
  }

  /// Where the value at `path` stands, or else the nearest table or list around it.
  package func location(of path: ConfigPath) -> SourceLocation {
    text.location(of: site(along: path).node.span.lowerBound)
  }

  /// The same for many paths, in one pass over the text.
  package func locations(of paths: [ConfigPath]) -> [SourceLocation] {
    let offsets = paths.map { site(along: $0).node.span.lowerBound }
    let places = Dictionary(zip(offsets.sorted(), text.locations(of: offsets.sorted()))) { first, _ in first }
    return offsets.compactMap { places[$0] }
  }

  /// The path as the file spells it: git ignores case, and in an INI file a dot may be part of a name.
  package func resolve(_ path: ConfigPath) -> ConfigPath {
    format.syntax.resolve(path, in: root)
  }

  func site(along path: ConfigPath) -> Site {
    let trail = root.trail(along: path)
    return Site(text: text, trail: trail, path: ConfigPath(path.steps.prefix(trail.count - 1)))
  }
}
