extension ConfigFormat {
  /// Stands for a grammar that Knobs does not have. It reads no settings and takes no edit.
  package static func foreign(_ reason: ForeignFileReason) -> ConfigFormat {
    var format = ConfigFormat(
      name: "foreign", traits: FormatTraits(isTextual: true, tableDepth: 0, separatesByBlanks: true),
      syntax: ForeignSyntax())
    format.foreignReason = reason
    return format
  }
}

/// `ConfigDocument` refuses each edit before it asks this.
private struct ForeignSyntax: FormatSyntax {
  let commentMarks: [String] = []

  func parse(_ text: SourceText) -> Node {
    Node(.table, layout: .block, span: 0..<0)
  }
  func stored(_ value: ConfigValue, over old: ConfigValue?) -> ConfigValue {
    value
  }
  func replace(at site: EditSite, with value: ConfigValue) -> [Splice]? { nil }
  func add(_ key: String, _ value: ConfigValue, toTable site: EditSite) -> [Splice] {
    []
  }
  func insert(_ value: ConfigValue, at index: Int, inList site: EditSite) -> [Splice]? { nil }
  func remove(at site: EditSite) -> [Splice] { [] }
  func move(from source: Int, to destination: Int, inList site: EditSite) -> [Splice] { [] }
  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] { [] }
}
