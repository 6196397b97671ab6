/// A file's bytes and the values in them.
///
/// An edit changes as few bytes as it can. The result is scanned again and must hold exactly the intended values, or
/// the edit is refused and the document stays as it was.
package struct ConfigDocument {
  package internal(set) var format: ConfigFormat

  let encoding: TextEncoding
  var text: SourceText
  var root: Node

  package init(bytes: [UInt8], format: ConfigFormat) throws(DocumentError) {
    self.format = format
    encoding = try TextEncoding(of: bytes)
    if format.traits.mustBeUTF8, case .utf16 = encoding {
      throw DocumentError(.mustBeUTF8, at: .start)
    }
    text = try encoding.decode(bytes)
    try text.requireNoNUL()
    root = try format.syntax.parse(text)
  }

  /// The document of a file that has no bytes.
  package init(emptyIn format: ConfigFormat) {
    self.format = format
    encoding = .utf8(hasMark: false)
    text = SourceText([])
    root = (try? format.syntax.parse(text)) ?? Node(.table, layout: .block, span: 0..<0)
  }

  package var value: ConfigValue { root.value }
  package var bytes: [UInt8] { encoding.encode(text) }

  /// How many bytes its text has.
  package var size: Int { text.count }

  /// The file's text, whatever its encoding.
  package var plainText: String { text.wholeString }

  /// What is legal, or at least kept, but probably not meant: repeated keys, and lines that are not understood.
  package var warnings: [DocumentError] {
    let sorted = root.warnings.sorted { $0.offset < $1.offset }
    let places = text.locations(of: sorted.map(\.offset))
    return zip(sorted, places).map { DocumentError($0.cause, at: $1) }
  }

  package func has(_ path: ConfigPath) -> Bool { node(at: path) != nil }

  /// Where the value at `path` stands, or else the nearest table or list around it.
  package func location(of path: ConfigPath) -> SourceLocation {
    text.location(of: site(along: path).node.span.lowerBound)
  }

  /// The same for many paths, in one pass over the text.
  package func locations(of paths: [ConfigPath]) -> [SourceLocation] {
    let offsets = paths.map { root.nearest(to: $0).span.lowerBound }
    let sorted = Set(offsets).sorted()
    let places = Dictionary(uniqueKeysWithValues: zip(sorted, text.locations(of: sorted)))
    return offsets.compactMap { places[$0] }
  }

  /// The path as the format spells it. ``KeyResolver`` adds what a user may leave out.
  package func resolve(_ path: ConfigPath) throws(DocumentError) -> ConfigPath {
    try format.syntax.resolve(path, in: self)
  }

  /// The YAML tag of a value. That of a scalar is also part of its text.
  package func tag(at path: ConfigPath) -> String? {
    guard node(at: path)?.tag != nil else { return nil }
    return YAMLTag(of: site(along: path)).flatMap { $0.isCore ? nil : $0.name }
  }

  /// How a new truth value is spelled.
  package var wordForTrue: String { format.syntax.wordForTrue(in: site(along: .root)) ?? format.traits.wordForTrue }

  /// Whether the file marks the value at `path`, or its section, as not to be changed.
  package func isLocked(at path: ConfigPath) -> Bool { root.trail(along: path).contains(where: \.isLocked) }

  /// Whether the keys of this table are the names that the user gives to blocks, such as hosts.
  package func holdsNamedBlocks(at path: ConfigPath) -> Bool {
    format.syntax.holdsNamedBlocks(at: path, in: root)
  }

  /// The commands that a file has beside its settings.
  package var otherCommands: [String] {
    root.otherCommands.map(text.string)
  }

  /// Whether a key is a switch that is on whenever it is there, whatever its value.
  ///
  /// `commented` is the value that it has in a comment.
  package func isOffWhenAbsent(_ path: ConfigPath, commented: @autoclosure () -> ConfigValue?) -> Bool {
    format.syntax.isOffWhenAbsent(path, in: self, commented: commented)
  }

  /// Whether the reader expands the text at `path`. Nil if it has nothing that could be.
  package func expansion(at path: ConfigPath) -> Expansion? {
    node(at: path).flatMap { $0.scalar == nil ? nil : format.syntax.expansion(ofSpelling: text.string($0.span)) }
  }

  /// Whether the line of a value has options that are no part of it, as tmux's `bind -r` has.
  package func hasOptions(at path: ConfigPath) -> Bool {
    node(at: path)?.statements.last.map { format.syntax.hasOptions(inStatement: text.string($0)) } == true
  }

  /// Whether the value at `path` stands in quotes.
  package func isQuoted(at path: ConfigPath) -> Bool {
    guard let node = node(at: path) else { return false }
    let span = (node.alias?.target ?? node).span
    return !span.isEmpty && text[span.lowerBound]?.isOne(of: "\"'") == true
  }

  func node(at path: ConfigPath) -> Node? {
    path.steps.reduce(root) { node, step in node?[step] }
  }

  func site(along path: ConfigPath) -> EditSite {
    let trail = root.trail(along: path)
    let reached = ConfigPath(path.steps.prefix(trail.count - 1))
    return EditSite(text: text, trail: trail, path: reached)
  }
}
