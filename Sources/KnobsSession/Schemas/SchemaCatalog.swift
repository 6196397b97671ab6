import Glibc
import KnobsDocument
import KnobsGLib
import KnobsStore

/// SchemaStore's list of schemas, each with the globs of the files that it is for.
struct SchemaCatalog {
  private let entries: [ConfigValue]

  init?(bytes: [UInt8]) {
    let document = try? ConfigDocument(bytes: bytes, format: .json)
    guard let entries = document?.value[.key("schemas")]?.list else { return nil }
    self.entries = entries
  }

  static func cached() -> SchemaCatalog? { (try? SchemaCache.catalog.read()).flatMap(SchemaCatalog.init) }

  var count: Int { entries.count }

  /// The schema whose glob says most about `path`.
  func address(for path: String) -> String? {
    let parts = path.pathComponents
    let matches = entries.compactMap { entry -> (address: String, weight: Int)? in
      guard let address = entry[.key("url")]?.string, Address.isOnTheWeb(address) else { return nil }
      let globs = entry[.key("fileMatch")]?.list?.compactMap(\.string) ?? []
      return Self.weight(of: globs, for: parts).map { (address, $0) }
    }
    return matches.max { $0.weight < $1.weight }?.address
  }

  /// How much the first glob that matches says. Nil if none does, or one that starts with `!` does.
  private static func weight(of globs: [String], for parts: [String]) -> Int? {
    guard let glob = globs.first(where: { !$0.hasPrefix("!") && matches($0, parts) }) else { return nil }
    let exceptions = globs.filter { $0.hasPrefix("!") }.map { String($0.dropFirst()) }
    return exceptions.contains { matches($0, parts) } ? nil : glob.count { $0 != "*" }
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
        remaining = Set(shorter.filter { fnmatch(pattern, parts[$0], 0) == 0 })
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
