import Glibc

/// Which block's line counts. ssh takes the first that it finds, and sshd lets a `Match` override a global line.
extension SSHSyntax {
  func warning(at site: EditSite) -> ValueWarning? {
    guard site.node.scalar != nil, let key = site.path.lastKey else { return nil }
    guard lines.dialect.repeats(of: key) != .list else { return nil }
    let overridingLines = tables(thatOverride: site).compactMap { table in
      table.keys.first { lines.keys.isSame($0, key) }.flatMap { table[$0] }
    }
    let winner = overridingLines.first { isServer || $0.span.lowerBound < site.node.span.lowerBound }
    return winner.map { .overridden(line: site.text.line(of: $0)) }
  }

  func folded(_ key: String) -> String { lines.folded(key) }

  func collects(_ key: String) -> Bool { lines.collects(key) }

  func table(_ outer: [String], covers other: [String]) -> Bool {
    guard !isServer, other.count == 2, other[0] == "Host" else { return false }
    if outer.isEmpty || outer == ["Match", "all"] { return true }
    return outer.count == 2 && outer[0] == "Host" && Self.matches(other[1], outer[1])
  }

  func names(coveredBy table: [String]) -> [String]? {
    guard table.count == 2, table[0] == "Host", !table[1].holds(anyOf: "*?[") else {
      return table.isEmpty || table == ["Match", "all"] || table[0] == "Host" ? nil : []
    }
    return table[1].split(whereSeparator: \.isWhitespace).map(String.init)
  }

  /// The blocks with wildcards that hold for a host of this name too.
  func blocks(covering name: String, in root: Node) -> [Node] {
    let hosts = zip(root["Host"]?.keys ?? [], root["Host"]?.children ?? [])
    let covering = hosts.filter { patterns, _ in
      patterns.holds(anyOf: "*?") && Self.matches(name, patterns)
    }
    return covering.map(\.1) + [root["Match"]?["all"]].compactMap { $0 }
  }

  private func tables(thatOverride site: EditSite) -> [Node] {
    let isGlobal = site.path.steps.count == 1
    if isServer { return isGlobal ? blocks(covering: "", in: site.root) : [] }
    guard !isGlobal else { return [] }
    let name = site.path.keys[0] == "Host" ? site.path.keys[1] : ""
    return [site.root] + blocks(covering: name, in: site.root)
  }

  private static func matches(_ name: String, _ patterns: String) -> Bool {
    let host = String(name.prefix { !$0.isWhitespace })
    let words = patterns.split(whereSeparator: \.isWhitespace)
    let hits = words.filter { fnmatch(String($0.drop { $0 == "!" }), host, 0) == 0 }
    return !hits.isEmpty && !hits.contains { $0.hasPrefix("!") }
  }
}
