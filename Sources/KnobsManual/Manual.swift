import Glibc
import KnobsDocument
import KnobsGLib

/// The settings that a program's documentation has, by their places in its file.
package struct Manual: Sendable {
  /// The entries that share a table.
  private struct Table: Sendable {
    let pattern: [String]
    let folded: [String]
    var entries: [Int] = []
    var byKey: [String: Int] = [:]
    /// The entries whose keys are patterns.
    var families: [Int] = []
  }

  package private(set) var entries: [ManualEntry] = []
  let format: ConfigFormat
  private var tables: [Table] = []
  private var tableIndexes: [[String]: Int] = [:]
  /// The tables that have a `*` in their names.
  private var patternIndexes: [Int] = []

  /// Of two entries for one key the first counts.
  package init(_ entries: [ManualEntry], format: ConfigFormat) {
    self.format = format
    for entry in entries { add(entry) }
  }

  /// Takes an example's defaults, which are exact, and those of its settings that no page has.
  package mutating func merge(example: [ManualEntry]) {
    for shown in example {
      let table = shown.tables.first ?? []
      let known = matchingTables(table).firstNonNil { $0.byKey[format.folded(shown.key)] }
      guard let known else {
        add(shown)
        continue
      }
      entries[known].fallback = shown.fallback ?? entries[known].fallback
    }
  }

  /// Gives the entries the topics whose patterns they match first, and puts them in that order.
  package func arranged(under topics: [(title: String, patterns: [String])]) -> Manual {
    // The other patterns are for whole tables and headings.
    let slots = topics.flatMap { topic in
      topic.patterns.filter { !$0.hasPrefix("#") && !$0.hasSuffix(".*") }.map { (topic.title, $0) }
    }
    guard !slots.isEmpty else { return self }
    let ranked = entries.map { entry -> (rank: Int, entry: ManualEntry) in
      guard let rank = slots.firstIndex(where: { entry.key.matches(anyOf: [$0.1]) }) else {
        return (slots.count, entry)
      }
      var entry = entry
      entry.topic = slots[rank].0
      return (rank, entry)
    }
    return Manual(ranked.sorted { $0.rank < $1.rank }.map(\.entry), format: format)
  }

  func entry(for key: String, in table: [String]) -> ManualEntry? {
    let name = format.folded(key)
    let index = indexes(matching: table).firstNonNil { tables[$0].byKey[name] }
    return index.map { entries[$0] }
  }

  /// The entry for a whole family of keys, such as `alias.*`.
  func family(of key: String, in table: [String]) -> ManualEntry? {
    let families = matchingTables(table).flatMap(\.families).map { entries[$0] }
    return families.first { key.matches(anyOf: [$0.key]) }
  }

  /// The entries with a name of their own. Those of a table that the user names are `borrowed`.
  func entries(in table: [String]) -> (own: [ManualEntry], borrowed: [ManualEntry]) {
    func named(_ tables: [Table]) -> [ManualEntry] {
      tables.flatMap(\.entries).sorted().uniqued().map { entries[$0] }
    }
    let matching = matchingTables(table)
    let exact = table.map(folded(table:))
    return (named(matching.filter { $0.folded == exact }), named(matching.filter { $0.folded != exact }))
  }

  /// The names, or the patterns for them, of the tables inside a table.
  func innerTables(of table: [String]) -> [String] {
    let folded = table.map(folded(table:))
    let deeper = tables.filter { $0.folded.count > folded.count && Self.fits($0.folded, folded) }
    // A list of tables begins with an item that the user adds.
    return deeper.map { $0.pattern[folded.count] }.uniqued().filter { !$0.hasSuffix("[]") }
  }

  /// Whether that very name, and not only a pattern for it, is among ``innerTables(of:)``.
  func lists(table name: String, in outer: [String]) -> Bool {
    let (name, outer) = (folded(table: name), outer.map(folded(table:)))
    return tables.contains { table in
      guard table.folded.count > outer.count, table.folded[outer.count] == name else { return false }
      return Self.fits(table.folded, outer) && !table.pattern[outer.count].hasSuffix("[]")
    }
  }

  private mutating func add(_ entry: ManualEntry) {
    let name = format.folded(entry.key)
    var kept = entry
    kept.tables = []
    for pattern in entry.tables {
      let index = index(of: pattern)
      guard tables[index].byKey[name] == nil else { continue }
      kept.tables.append(pattern)
      tables[index].byKey[name] = entries.count
      if entry.key.isPattern {
        tables[index].families.append(entries.count)
      } else {
        tables[index].entries.append(entries.count)
      }
    }
    if !kept.tables.isEmpty { entries.append(kept) }
  }

  private mutating func index(of pattern: [String]) -> Int {
    let folded = pattern.map { format.folded($0.hasSuffix("[]") ? String($0.dropLast(2)) : $0) }
    if let known = tableIndexes[folded] { return known }
    tableIndexes[folded] = tables.count
    if folded.contains(where: \.isPattern) { patternIndexes.append(tables.count) }
    tables.append(Table(pattern: pattern, folded: folded))
    return tables.count - 1
  }

  private func matchingTables(_ table: [String]) -> [Table] {
    indexes(matching: table).map { tables[$0] }
  }

  private func indexes(matching table: [String]) -> [Int] {
    let folded = table.map(folded(table:))
    let patterns = patternIndexes.filter { index in
      tables[index].folded.count == folded.count && Self.fits(tables[index].folded, folded)
    }
    guard let exact = tableIndexes[folded], !patterns.contains(exact) else { return patterns }
    return (patterns + [exact]).sorted()
  }

  /// A section that has the name of a key beside it is called `[name]`.
  func folded(table name: String) -> String {
    let isBracketed = name.hasPrefix("[") && name.hasSuffix("]")
    return format.folded(isBracketed ? String(name.dropFirst().dropLast()) : name)
  }

  private static func fits(_ pattern: [String], _ names: [String]) -> Bool {
    zip(pattern, names).allSatisfy { part, name in
      if part == name || part == "*" { return true }
      return part.isPattern && fnmatch(part, name, 0) == 0
    }
  }
}

extension String {
  var isPattern: Bool { utf8.contains(UInt8(ascii: "*")) }
}
