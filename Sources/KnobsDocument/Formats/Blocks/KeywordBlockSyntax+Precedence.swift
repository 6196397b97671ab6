import Glibc

/// Which block's line counts: the first that is found, or that of a block over the one above the blocks.
extension KeywordBlockSyntax {
  func warning(at site: EditSite) -> ValueWarning? {
    guard site.node.scalar != nil, let key = site.path.lastKey else { return nil }
    guard lines.dialect.repeats(of: key) != .list else { return nil }
    let overridingLines = tables(thatOverride: site).compactMap { table in
      table.keys.first { lines.keys.isSame($0, key) }.flatMap { table[$0] }
    }
    let winner = overridingLines.first { rules.overrideTop || $0.span.lowerBound < site.node.span.lowerBound }
    return winner.map { .overridden(line: site.text.line(of: $0)) }
  }

  func folded(_ key: String) -> String { lines.folded(key) }

  func collects(_ key: String) -> Bool { lines.collects(key) }

  func table(_ outer: [String], covers other: [String]) -> Bool {
    guard other.count == 2, other[0] == rules.withPatterns else { return false }
    if outer.isEmpty || outer == rules.catchAll { return true }
    return outer.count == 2 && outer[0] == rules.withPatterns && Self.matches(other[1], outer[1])
  }

  func names(coveredBy table: [String]) -> [String]? {
    guard table.count == 2, table[0] == rules.withPatterns, !table[1].holds(anyOf: "*?[") else {
      return table.isEmpty || table == rules.catchAll || table[0] == rules.withPatterns ? nil : []
    }
    return table[1].split(whereSeparator: \.isWhitespace).map(String.init)
  }

  /// The blocks with wildcards that hold for this name too.
  func blocks(covering name: String, in root: Node) -> [Node] {
    let named = root[rules.withPatterns]
    let covering = zip(named?.keys ?? [], named?.children ?? []).filter { patterns, _ in
      patterns.holds(anyOf: "*?") && Self.matches(name, patterns)
    }
    let catchAll = rules.catchAll.count == 2 ? root[rules.catchAll[0]]?[rules.catchAll[1]] : nil
    return covering.map(\.1) + [catchAll].compactMap { $0 }
  }

  private func tables(thatOverride site: EditSite) -> [Node] {
    let isGlobal = site.path.steps.count == 1
    if rules.overrideTop { return isGlobal ? blocks(covering: "", in: site.root) : [] }
    guard !isGlobal else { return [] }
    let name = site.path.keys[0] == rules.withPatterns ? site.path.keys[1] : ""
    return [site.root] + blocks(covering: name, in: site.root)
  }

  private static func matches(_ name: String, _ patterns: String) -> Bool {
    let host = String(name.prefix { !$0.isWhitespace })
    let words = patterns.split(whereSeparator: \.isWhitespace)
    let hits = words.filter { fnmatch(String($0.drop { $0 == "!" }), host, 0) == 0 }
    return !hits.isEmpty && !hits.contains { $0.hasPrefix("!") }
  }
}
