/// The tag of a value that is being replaced, such as `!secret`. It never stays on the new value unseen.
struct YAMLTag {
  let name: String
  private let span: Range<Int>
  private let site: EditSite

  init?(of site: EditSite) {
    guard let span = site.node.tag else { return nil }
    self.span = span
    self.site = site
    name = site.text.string(span)
  }

  /// Whether it only names one of the types that values have anyway.
  var isCore: Bool { YAMLScalar.isCore(tag: name.replacing("!!", with: "tag:yaml.org,2002:")) }

  /// What becomes of the tag, and the value that is still to be written behind it. A text may start with a new tag.
  func replacement(by value: ConfigValue, isShown: Bool, known: Set<String>) -> (splices: [Splice], rest: ConfigValue?)
  {
    let (text, node) = (site.text, site.node)
    guard value.type != node.value.type || (!isCore && value.isScalar) else { return ([], value) }
    guard isShown, !isCore, let typed = value.string.flatMap(TaggedText.init),
      typed.hasWordAndContent || known.contains(typed.tag)
    else {
      // Before nothing, or before a block, the blank that goes with it is the one in front.
      let isLast = node.span.isEmpty || text.isBlankLine(at: span.upperBound)
      return (
        [Splice(isLast ? text.withBlanksBefore(span) : span.lowerBound..<text.skippingBlanks(from: span.upperBound))],
        value
      )
    }
    guard typed.content.isEmpty else { return ([Splice(span, typed.tag)], typed.value) }
    return ([Splice(span, typed.tag), Splice(span.upperBound..<max(span.upperBound, node.span.upperBound))], nil)
  }
}
