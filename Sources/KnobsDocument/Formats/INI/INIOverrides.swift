/// Finds a later line that sets the same: by a synonym, or in another section where those are only headings.
struct INIOverrides {
  let dialect: INIDialect

  func warning(at site: EditSite) -> ValueWarning? {
    guard site.node.scalar != nil, let key = site.path.lastKey, dialect.repeats(of: key) == .lastWins else {
      return nil
    }
    let later = otherLines(of: key, at: site).last { $0.span.lowerBound > site.node.span.lowerBound }
    return later.map { .overridden(line: site.text.line(of: $0)) }
  }

  private func otherLines(of key: String, at site: EditSite) -> [Node] {
    // A heading with an equals sign is a condition.
    guard dialect.sections != .headings else {
      return site.root.keys.filter { !$0.contains("=") }.compactMap { site.root[$0]?[key] }
    }
    return []
  }
}
