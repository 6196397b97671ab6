/// How the reader of an INI file might take a value otherwise than it is meant.
struct INIWarnings {
  private static let specifiers: StaticString = "aAbBCdDEfgGhHiIjJlLmMnNopPqsStTuUvVwWyY"

  let syntax: INISyntax

  private var dialect: INIDialect { syntax.dialect }

  func warning(at site: EditSite) -> ValueWarning? {
    // To WireGuard each [Peer] is another, and to systemd each [Route].
    let mayTellSectionsApart = dialect.hasUnknownReader || dialect.continuation == .backslash
    if mayTellSectionsApart, site.trail.contains(where: { !$0.laterHeaders.isEmpty }) { return .repeatedSection }
    guard let value = site.node.scalar?.string else { return nil }
    if let later = overridingLine(of: site) { return .overridden(line: site.text.line(of: later)) }
    if dialect.hasUnknownReader { return ambiguity(about: value, at: site) }
    if dialect.values == .dotenv {
      return DotenvRules.warning(about: site.text.string(site.node.span))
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
  private func overridingLine(of site: EditSite) -> Node? {
    guard let key = site.path.lastKey, dialect.repeats(of: key) == .lastWins else { return nil }
    var candidates: [Node] = []
    if dialect.values == .php {
      let sections = site.root.keys.filter { !$0.contains("=") }
      candidates = sections.compactMap { site.root[$0]?[key] }
    } else if let names = dialect.synonyms.first(where: { $0.contains(dialect.keyNames.folded(key)) }) {
      let table = site.parent.node
      candidates = table.keys.filter { names.contains(dialect.keyNames.folded($0)) }.compactMap { table[$0] }
    }
    return candidates.last { $0.span.lowerBound > site.node.span.lowerBound }
  }

  /// What programs disagree on, unless another value of the file shows that this one's reader takes it.
  private func ambiguity(about value: String, at site: EditSite) -> ValueWarning? {
    let text = site.text
    let isQuoted = text.isQuoted(site.node)
    guard isQuoted || value.holds(anyOf: "#;\\") else { return nil }
    func hasExample(where isExample: (Node) -> Bool) -> Bool {
      site.root.hasPlainValue { $0 !== site.node && isExample($0) }
    }
    if isQuoted {
      let bare = syntax.value(of: "k" + dialect.assignment + value)?[.key("k")]
      let needsQuotes = bare != .string(value)
      return needsQuotes && !hasExample(where: text.isQuoted) ? .quotesMayCount : nil
    }
    let marks = (dialect.commentMarks + ["\\"]).filter { value.contains($0) }
    let unproven = marks.first { mark in !hasExample { $0.value.plainText.contains(mark) && !text.isQuoted($0) } }
    return unproven.map { $0 == "\\" ? .backslashMayEscape : .mayStartComment(mark: $0) }
  }
}
