/// What one format knows: how to scan its text, and which bytes to change for each elementary edit.
///
/// Everything else (missing parents, whole tables and lists, encodings, checking the result) is ``ConfigDocument``'s.
protocol FormatSyntax: Sendable {
  var commentMarks: [String] { get }

  func parse(_ text: SourceText) throws(DocumentError) -> Node

  /// The value as it will read back once it is written over `old`, or the reason why the format cannot hold it.
  func stored(_ value: ConfigValue, over old: ConfigValue?) throws(DocumentError) -> ConfigValue

  /// The same where its key decides whether one item is a list.
  func shaped(_ value: ConfigValue, at path: ConfigPath) throws(DocumentError) -> ConfigValue

  /// The same where that depends on how the old value is spelled, and not only on what it is.
  func adapted(_ value: ConfigValue, toReplace site: EditSite) -> ConfigValue

  /// Why the file's reader might not take a change as it is meant.
  func doubt(about change: ProposedChange) -> Doubt?

  /// Throws if a key could be read back, but its reader would not take it.
  func validate(newKey key: String) throws(DocumentError)

  /// How this very file spells true, where the format does not settle that.
  func wordForTrue(in site: EditSite) -> String?

  /// Nil when the new value cannot stand where the old one does; it is then removed and added.
  func replace(at site: EditSite, with value: ConfigValue) throws(DocumentError) -> [Splice]?

  func add(_ key: String, _ value: ConfigValue, toTable site: EditSite) throws(DocumentError) -> [Splice]

  /// Nil when the list, as it is written, cannot take the value; it is then written anew.
  func insert(_ value: ConfigValue, at index: Int, inList site: EditSite) throws(DocumentError) -> [Splice]?

  func remove(at site: EditSite) throws(DocumentError) -> [Splice]
  func move(from source: Int, to destination: Int, inList site: EditSite) throws(DocumentError) -> [Splice]

  /// Those of `comments` that are a setting with a comment mark before it.
  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault]

  /// The path as the file spells it, where the format has several spellings for one key.
  func resolve(_ path: ConfigPath, in document: ConfigDocument) throws(DocumentError) -> ConfigPath

  /// A further line for a key, at a place in the order of the file. Nil if there can be none.
  func addLine(for path: ConfigPath, _ value: ConfigValue, at place: NewLinePlace, in site: EditSite)
    throws(DocumentError) -> Splice?

  /// The lines that the tree lacks, but that may change a setting or read other files.
  func otherLines(in text: SourceText) -> [PlacedLine]

  /// Whether a value builds on the one that its key had before.
  func buildsUp(_ key: String, by node: Node, in text: SourceText) -> Bool

  /// The same syntax, for which all that it could expand in a new text is live, or none. Nil if it expands nothing.
  func writing(_ expansion: Expansion) -> Self?
  func expansion(ofSpelling spelling: String) -> Expansion?

  /// Whether the statement of a value says more than its key and its value do.
  func hasOptions(inStatement statement: String) -> Bool

  /// Whether a key is a switch that is on whenever it is there.
  func isOffWhenAbsent(_ path: ConfigPath, in document: ConfigDocument, commented: () -> ConfigValue?) -> Bool

  /// All that gives a node its value, with any words before its key.
  func statement(of node: Node, in text: SourceText) -> Range<Int>

  /// That of its lines, if it has keys and values.
  var lineDialect: INIDialect? { get }

  /// Whether the keys of this table are the names that the user gives to blocks, such as hosts.
  func holdsNamedBlocks(at path: ConfigPath, in root: Node) -> Bool

  /// A spelling that all names of one key share.
  func folded(_ key: String) -> String

  /// Whether the lines of this key add up, so that none of them takes the place of another.
  func collects(_ key: String) -> Bool
}

extension FormatSyntax {
  func resolve(_ path: ConfigPath, in document: ConfigDocument) -> ConfigPath {
    path
  }

  func shaped(_ value: ConfigValue, at path: ConfigPath) -> ConfigValue { value }

  func adapted(_ value: ConfigValue, toReplace site: EditSite) -> ConfigValue { value }

  func doubt(about change: ProposedChange) -> Doubt? { nil }

  func validate(newKey key: String) {}

  func wordForTrue(in site: EditSite) -> String? { nil }

  func addLine(for path: ConfigPath, _ value: ConfigValue, at place: NewLinePlace, in site: EditSite) -> Splice? { nil }

  func otherLines(in text: SourceText) -> [PlacedLine] { [] }

  func buildsUp(_ key: String, by node: Node, in text: SourceText) -> Bool { false }

  func writing(_ expansion: Expansion) -> Self? { nil }

  func expansion(ofSpelling spelling: String) -> Expansion? { nil }

  func hasOptions(inStatement statement: String) -> Bool { false }

  func isOffWhenAbsent(_ path: ConfigPath, in document: ConfigDocument, commented: () -> ConfigValue?) -> Bool { false }

  func statement(of node: Node, in text: SourceText) -> Range<Int> { node.entry }

  var lineDialect: INIDialect? { nil }

  func folded(_ key: String) -> String { key }

  func collects(_ key: String) -> Bool { false }

  func holdsNamedBlocks(at path: ConfigPath, in root: Node) -> Bool { false }

  /// The value of a piece of text by itself, if it has one.
  func value(of snippet: String) -> ConfigValue? {
    try? parse(SourceText(snippet)).value
  }
}
