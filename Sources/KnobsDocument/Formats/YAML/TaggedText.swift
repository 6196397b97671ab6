import KnobsGLib

/// A text that starts with `!`. It may be a tag and its content, as in `!secret host`, or a password or a pattern.
struct TaggedText {
  private static let word: PCREPattern = #"\A!!?[A-Za-z][\w:./-]*\z"#

  let tag: String
  let content: String

  init?(_ text: String) {
    guard text.hasPrefix("!") else { return nil }
    tag = String(text.prefix { $0 != " " })
    content = String(text.dropFirst(tag.count + 1))
  }

  var hasWordAndContent: Bool { !content.isEmpty && Self.word.isFound(in: tag) }

  /// The value that is spelled as the content, without quotes where it can be.
  var value: ConfigValue {
    let value = YAMLScalar.value(plain: content)
    return value.plainText == content ? value : .string(content)
  }

  /// The tags that the file's scalars are shown with. It is searched only if a text in `value` could have one.
  static func knownTags(for value: ConfigValue, in site: EditSite) -> Set<String> {
    guard !value.paths(ofTextsWhere: { TaggedText($0) != nil }).isEmpty else { return [] }
    var tags: Set<String> = []
    _ = site.root.hasPlainValue { node in
      if let tag = node.tag.map(site.text.string), node.scalar?.string?.hasPrefix(tag) == true { tags.insert(tag) }
      return false
    }
    return tags
  }
}
