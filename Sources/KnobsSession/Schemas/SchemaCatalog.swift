import Glibc
import KnobsDocument
import KnobsGLib
import KnobsStore

/// What the catalogue has for a file.
package struct Listing: Hashable, Sendable {
  package let name: String
  package let address: String
  /// False where the file's name is one that unrelated programs use too. Such a schema is only offered.
  let isCertain: Bool
}

/// SchemaStore's list of schemas, each with the globs of the files that it is for.
struct SchemaCatalog {
  /// glibc's FNM_EXTMATCH, which Swift does not see.
  private static let extendedGlobs: Int32 = 1 << 5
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
  func listing(for path: String) -> Listing? {
    let parts = path.pathComponents
    let matches = entries.compactMap { entry -> (entry: ConfigValue, address: String, glob: String)? in
      guard let address = entry[.key("url")]?.string, Address.isOnTheWeb(address) else { return nil }
      let globs = entry[.key("fileMatch")]?.list?.compactMap(\.string) ?? []
      return Self.glob(among: globs, for: parts).map { (entry, address, $0) }
    }
    guard let best = matches.max(by: { Self.weight(of: $0.glob) < Self.weight(of: $1.glob) }) else { return nil }
    let hasEqual = matches.contains {
      $0.address != best.address && Self.weight(of: $0.glob) == Self.weight(of: best.glob)
    }
    return Listing(
      name: best.entry[.key("name")]?.string ?? best.address, address: best.address,
      isCertain: !hasEqual && Self.isTelling(best.glob))
  }

  private static func weight(of glob: String) -> Int { glob.count { $0 != "*" } }

  /// Whether a glob has a word that only its own program would use.
  private static func isTelling(_ glob: String) -> Bool {
    glob.lowercased().split { !$0.isLetter && !$0.isNumber }.contains { !commonWords.contains($0) }
  }

  /// The first glob that matches. Nil if none does, or one that starts with `!` does; but `!(a)` is any name but a.
  private static func glob(among globs: [String], for parts: [String]) -> String? {
    let exceptions = globs.filter { $0.hasPrefix("!") && !$0.hasPrefix("!(") }
    guard let glob = globs.first(where: { !exceptions.contains($0) && matches($0, parts) }) else { return nil }
    return exceptions.contains { matches(String($0.dropFirst()), parts) } ? nil : glob
  }

  /// A glob is matched against the end of the path. `**` stands for any folders, and `{a,b}` for either text.
  private static func matches(_ glob: String, _ parts: [String], budget: Int = 4) -> Bool {
    if budget > 0, let expanded = expandingFirstBraces(of: glob) {
      return expanded.contains { matches($0, parts, budget: budget - 1) }
    }
    // The numbers of parts that may be left over, after matching the glob's parts from the last.
    var remaining: Set<Int> = [parts.count]
    for pattern in glob.pathComponents.reversed() {
      guard let most = remaining.max() else { return false }
      if pattern == "**" {
        remaining = Set(0...most)
      } else {
        let shorter = remaining.filter { $0 > 0 }.map { $0 - 1 }
        remaining = Set(shorter.filter { fnmatch(pattern, parts[$0], extendedGlobs) == 0 })
      }
    }
    return !remaining.isEmpty && !glob.isEmpty
  }

  private static func expandingFirstBraces(of glob: String) -> [String]? {
    guard glob.utf8.contains(UInt8(ascii: "{")), let open = glob.firstIndex(of: "{"),
      let close = glob[open...].firstIndex(of: "}")
    else { return nil }
    let inside = glob[open..<close].dropFirst()
    let choices = inside.split(separator: ",", omittingEmptySubsequences: false)
    return choices.prefix(12).map { "\(glob[..<open])\($0)\(glob[close...].dropFirst())" }
  }
}
