import Glibc
import KnobsDocument
import KnobsSchema
import KnobsStore

/// SchemaStore's list of schemas, each with the globs of the files that it is for.
struct SchemaCatalog {
  private let entries: [ConfigValue]

  init?(bytes: [UInt8]) {
    guard let entries = (try? ConfigDocument(bytes: bytes, format: .json))?.value[.key("schemas")]?.list else {
      return nil
    }
    self.entries = entries
  }

  static func cached() -> SchemaCatalog? { (try? SchemaCache.catalog.read()).flatMap(SchemaCatalog.init) }

  var count: Int { entries.count }

  /// The schema whose glob says most about `path`.
  func address(for path: String) -> String? {
    let parts = path.split(separator: "/").map(String.init)
    var best: (address: String, weight: Int)?
    for entry in entries {
      let globs = entry[.key("fileMatch")]?.list?.compactMap(\.string) ?? []
      guard let glob = globs.first(where: { !$0.hasPrefix("!") && Self.matches($0, parts) }),
        !globs.contains(where: { $0.hasPrefix("!") && Self.matches(String($0.dropFirst()), parts) }),
        let address = entry[.key("url")]?.string, Reference.isOnTheWeb(address)
      else { continue }
      let weight = glob.count { $0 != "*" }
      if weight > best?.weight ?? -1 { best = (address, weight) }
    }
    return best?.address
  }

  /// A glob is matched against the end of the path. `**` stands for any folders, and `{a,b}` for either text.
  private static func matches(_ glob: String, _ parts: [String], budget: Int = 4) -> Bool {
    if budget > 0, glob.utf8.contains(UInt8(ascii: "{")), let open = glob.firstIndex(of: "{"),
      let close = glob[open...].firstIndex(of: "}")
    {
      return glob[open..<close].dropFirst().split(separator: ",", omittingEmptySubsequences: false).prefix(12).contains
      {
        matches("\(glob[..<open])\($0)\(glob[close...].dropFirst())", parts, budget: budget - 1)
      }
    }
    // The numbers of parts that may be left over, after matching the glob's parts from the last.
    var remaining: Set<Int> = [parts.count]
    for piece in glob.utf8.split(separator: UInt8(ascii: "/")).reversed() {
      let pattern = String(decoding: piece, as: UTF8.self)
      guard let most = remaining.max() else { return false }
      remaining =
        pattern == "**"
        ? Set(0...most) : Set(remaining.filter { $0 > 0 && fnmatch(pattern, parts[$0 - 1], 0) == 0 }.map { $0 - 1 })
    }
    return !remaining.isEmpty && !glob.isEmpty
  }
}
