/// What one program makes of hyprlang.
struct HyprlangDialect: Dialect {
  /// A key whose line puts the lines below it into a mode, until it has the value `end`.
  struct Mode: Decodable, Sendable {
    let key: String
    let end: String
  }

  var kind: EditError.FileKind = .ini

  /// The keywords, each of whose lines counts.
  var listKeys: [String]
  /// The categories at the top of which each block is a thing of its own, and the key that some must begin with.
  var listBlocks: [String]
  var firstKeys: [String: String]
  /// The first words of the keys whose names have dots.
  var dottedKeys: [String]
  var mode: Mode?

  private enum CodingKeys: String, CodingKey {
    case mode
    case listKeys = "list_keys"
    case listBlocks = "list_blocks"
    case firstKeys = "first_keys"
    case dottedKeys = "dotted_keys"
  }
}

extension ConfigFormat {
  init(name: String, dialect: HyprlangDialect) {
    self.init(name: name, traits: FormatTraits(isTextual: true), syntax: HyprlangSyntax(dialect: dialect))
  }
}
