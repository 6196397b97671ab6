import KnobsGLib

/// A text that starts as a tagged value is shown, as in `!secret host`. It may also be a password or a pattern.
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

  /// Whether a scalar of the file is shown with this tag.
  func isKnown(in site: EditSite) -> Bool {
    site.root.hasPlainValue { node in
      node.tag.map(site.text.string) == tag && node.scalar?.string?.hasPrefix(tag) == true
    }
  }
}
