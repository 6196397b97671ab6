import KnobsDocument
import KnobsGLib
import KnobsStore

/// What the catalogue has for a file.
package struct SchemaCatalogEntry: Hashable, Sendable {
  package let name: String
  package let address: String
  /// False where the file's name is one that unrelated programs use too. Such a schema is only offered.
  let isCertain: Bool
}

/// SchemaStore's list of schemas, each with the globs of the files that it is for.
struct SchemaCatalog {
  private struct Match {
    let name: String
    let address: String
    let glob: String

    var weight: Int { glob.count { $0 != "*" } }
  }

  /// What any program might call a file.
  private static let commonWords: Set<Substring> = [
    "json", "jsonc", "yaml", "yml", "toml", "ini", "conf", "cfg", "config", "configuration", "settings", "options",
    "preferences", "manifest", "theme", "themes", "app", "application", "index", "main", "data", "meta", "metadata",
    "info", "project", "module", "plugin", "template", "default", "defaults", "profile", "build", "task", "tasks",
    "component", "service", "services", "version", "layout", "style", "block", "extension", "workspace", "test",
  ]

  private let entries: [ConfigValue]

  init?(bytes: [UInt8]) {
    let document = try? ConfigDocument(bytes: bytes, format: .json)
    guard let entries = document?.value[.key("schemas")]?.list else { return nil }
    self.entries = entries
  }

  static func cached() -> SchemaCatalog? { (try? SchemaCache.catalog.read()).flatMap(SchemaCatalog.init) }

  var count: Int { entries.count }

  /// The schema whose glob says most about `path`.
  func entry(for path: String) -> SchemaCatalogEntry? {
    let parts = path.withoutDotNames.pathComponents
    let matches = entries.compactMap { Self.match(of: $0, for: parts) }
    guard let best = matches.max(by: { $0.weight < $1.weight }) else { return nil }
    let others = matches.filter { $0.address != best.address }
    let hasEqual = others.contains { $0.weight == best.weight }
    let isCertain = !hasEqual && Self.isTelling(best.glob)
    return SchemaCatalogEntry(name: best.name, address: best.address, isCertain: isCertain)
  }

  private static func match(of entry: ConfigValue, for parts: [String]) -> Match? {
    guard let address = entry[.key("url")]?.string else { return nil }
    guard URI.isOnTheWeb(address) else { return nil }
    let globs = entry[.key("fileMatch")]?.list?.compactMap(\.string) ?? []
    guard let glob = glob(among: globs, for: parts) else { return nil }
    let name = entry[.key("name")]?.string ?? address
    return Match(name: name, address: address, glob: glob)
  }

  /// Whether a glob has a word that only its own program would use.
  private static func isTelling(_ glob: String) -> Bool {
    let words = glob.lowercased().split { !$0.isLetter && !$0.isNumber }
    return !commonWords.isSuperset(of: words)
  }

  /// The first glob that matches. Nil if none does, or one that starts with `!` does; but `!(a)` is any name but a.
  private static func glob(among globs: [String], for parts: [String]) -> String? {
    let exceptions = globs.filter { $0.hasPrefix("!") && !$0.hasPrefix("!(") }
    let found = globs.first { !exceptions.contains($0) && matches($0, parts) }
    guard let found else { return nil }
    let isExcepted = exceptions.contains { matches(String($0.dropFirst()), parts) }
    return isExcepted ? nil : found
  }

  /// A glob is matched against the end of the path. `**` stands for any folders, and `{a,b}` for either text.
  private static func matches(_ glob: String, _ parts: [String], budget: Int = 4) -> Bool {
    if budget > 0, let expanded = expandingFirstBraces(of: glob) {
      return expanded.contains { matches($0, parts, budget: budget - 1) }
    }
    return PathPattern(glob).matches(endOf: parts.map { [$0] })
  }

  private static func expandingFirstBraces(of glob: String) -> [String]? {
    guard glob.utf8.contains(UInt8(ascii: "{")), let open = glob.firstIndex(of: "{"),
      let close = glob[open...].firstIndex(of: "}")
    else { return nil }
    let inside = glob[open..<close].dropFirst()
    let choices = inside.split(separator: ",", omittingEmptySubsequences: false)
    let (before, after) = (glob[..<open], glob[close...].dropFirst())
    return choices.prefix(12).map { "\(before)\($0)\(after)" }
  }
}
