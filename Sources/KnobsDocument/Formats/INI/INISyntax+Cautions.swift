extension INISyntax {
  private static let specifiers: StaticString = "aAbBCdDEfgGhHiIjJlLmMnNopPqsStTuUvVwWyY"

  func caution(at site: Site) -> Caution? {
    guard let value = site.node.scalar?.string else { return nil }
    if let later = laterRival(of: site) { return .overridden(line: site.text.line(of: later)) }
    let isInRepeatedSection = site.trail.contains { !$0.laterHeaders.isEmpty }
    if isInRepeatedSection, dialect.hasUnknownReader { return .repeatedSection }
    if dialect.hasUnknownReader { return doubt(about: value, at: site) }
    if dialect.values == .dotenv {
      return Dotenv.caution(about: site.text.lenientString(site.node.span))
    }
    // Each piece follows a percent sign that is not written twice.
    let pieces = value.replacing("%%", with: "").split(separator: "%", omittingEmptySubsequences: false)
    switch dialect.continuation {
    case .backslash:
      let letters = pieces.dropFirst().compactMap(\.utf8.first).filter { $0.isLetter || $0.isDigit }
      let unknown = letters.first { !$0.isOne(of: Self.specifiers) }
      return unknown.map { .unknownSpecifier("%\(Unicode.Scalar($0))") }
    case .python:
      return pieces.dropFirst().allSatisfy { $0.hasPrefix("(") } ? nil : .lonePercent
    case .none, .indented:
      return nil
    }
  }

  /// A later line that sets the same: by a synonym, or in another section of PHP's, which are only headings.
  private func laterRival(of site: Site) -> Node? {
    guard let key = site.path.lastKey, dialect.repeats(of: key) == .lastWins else { return nil }
    var rivals: [Node] = []
    if dialect.values == .php {
      let sections = site.root.keys.filter { !$0.contains("=") }
      rivals = sections.compactMap { site.root[$0]?[key] }
    } else if let names = dialect.synonyms.first(where: { $0.contains(dialect.keyNames.folded(key)) }) {
      let table = site.parent.node
      rivals = table.keys.filter { names.contains(dialect.keyNames.folded($0)) }.compactMap { table[$0] }
    }
    return rivals.last { $0.span.lowerBound > site.node.span.lowerBound }
  }

  /// What programs disagree on, unless another value of the file shows that this one's reader takes it.
  private func doubt(about value: String, at site: Site) -> Caution? {
    let text = site.text
    let isQuoted = text.isQuoted(site.node)
    guard isQuoted || value.holds(anyOf: "#;\\") else { return nil }
    let others = site.root.plainValues.filter { $0 !== site.node }
    if isQuoted {
      let bare = self.value(of: "k" + dialect.assignment + value)?[.key("k")]
      let needsQuotes = bare != .string(value)
      return needsQuotes && !others.contains(where: text.isQuoted) ? .quotesMayCount : nil
    }
    let examples = others.filter { !text.isQuoted($0) }.map(\.value.plainText)
    let marks = (dialect.commentMarks + ["\\"]).filter { value.contains($0) }
    let unproven = marks.first { mark in !examples.contains { $0.contains(mark) } }
    return unproven.map { $0 == "\\" ? .backslashMayEscape : .mayStartComment(mark: $0) }
  }
}
