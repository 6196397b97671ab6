/// The blocks that begin with a keyword, and end where the next begins.
struct KeywordBlocks: Decodable, Sendable {
  /// In their usual spelling.
  var keywords: [String] = []
  /// The keyword whose arguments are patterns, so that one of its blocks may cover another. Empty for none.
  var withPatterns: String = ""
  /// The keyword and the name of the block that always holds.
  var catchAll: [String] = []
  /// Whether a line in a block overrides one above the blocks.
  var overrideTop: Bool = false

  private enum CodingKeys: String, CodingKey {
    case keywords
    case withPatterns = "patterns"
    case catchAll = "catch_all"
    case overrideTop = "override_top"
  }

  /// The usual spelling of a keyword that starts a block.
  func keyword(named key: String) -> String? {
    keywords.first { $0.utf8.count == key.utf8.count && $0.lowercased() == key.lowercased() }
  }
}
