import KnobsDescription
import KnobsDocument
import KnobsGLib
import KnobsStore

/// Tells the user's own files from those that an edit of another file must leave alone: a vendor's, the system's, a
/// shared theme, or one that a program writes.
struct FileOwnership {
  private static let vendorPaths: [String] = [
    "*/usr/share/*", "*/usr/local/share/*", "*/usr/lib/*", "*/usr/local/lib/*", "*/usr/etc/*", "/lib/*", "/opt/*",
    "/run/*",
    "/nix/store/*", "/gnu/store/*", "/snap/*", "*/.local/share/*", "*/.cache/*", "*/plugins/*",
  ]
  private static let themeNames: [String] = [
    "*theme*", "*colo*scheme*", "colors*", "colours*", "*catppuccin*", "*dracula*", "*gruvbox*", "*solarized*",
    "*tokyo*night*",
    "*rose*pine*", "*base16*", "*everforest*", "*kanagawa*", "*monokai*", "nord", "nord[._-]*",
  ]
  private static let color: PCREPattern = #"#[[:xdigit:]]{6}\b|\bcolou?r\d+|\b[bf]g="#

  let files: ProgramFiles
  let resolver: Resolver

  func isUsers(_ file: FileReading) -> Bool {
    guard file.realPath != resolver.own.realPath else { return true }
    let readings = resolver.reading.files.filter { $0.realPath == file.realPath }
    // What is included in several places would change in all of them.
    guard readings.allSatisfy({ $0.scope == file.scope }), resolver.isRead(file) else { return false }
    let paths = [file.path, file.realPath] + file.includers.filter { $0.realPath != resolver.own.realPath }.map(\.path)
    guard !paths.contains(where: isOthers), ConfigFile(file.path).restriction == nil,
      let document = try? files.document(of: ConfigFile(file.path))
    else { return false }
    return DoubtFinder(in: document).generatorNotice == nil && !Self.isMostlyColors(document)
  }

  /// Whether a file is not for this user alone.
  func isOthers(_ path: String) -> Bool {
    let own = resolver.own.path
    let shared = resolver.rules.includes.shared.flatMap(\.expansions)
    let foreign = (Self.vendorPaths + ["*/etc/*"]).filter { !own.matches(anyOf: [$0]) }
    let names = path.pathComponents.suffix(3).filter { !own.pathComponents.contains($0) }
    return path.matches(anyOf: shared + foreign) || names.contains { $0.matches(anyOf: Self.themeNames) }
  }

  private static func isMostlyColors(_ document: ConfigDocument) -> Bool {
    let keys = document.value.leafPaths()
    let colors = keys.count { key in
      key.description.matches(anyOf: ["*colo*r*", "*style*"])
        || document.value[key]?.string.map { ColorNotation(of: $0) != nil || color.isFound(in: $0) } == true
    }
    return colors >= 4 && colors * 2 >= keys.count
  }
}
