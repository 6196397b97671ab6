import Glibc
import KnobsDocument
import KnobsGLib
import KnobsStore

/// Finds the files that a program reads without being told to: those of its search path, and the drop-ins.
struct FileSearch {
  let rules: PrecedenceRules
  /// The file that is being edited. It counts as being there even if it is yet to be made.
  let own: ConfigFile
  private(set) var patterns: [String] = []
  /// The file that has the name of the edited one, and hides it.
  private(set) var replacement: String?
  private var glob: Glob

  init(rules: PrecedenceRules, own: ConfigFile) {
    self.rules = rules
    self.own = own
    glob = Glob(hasDeepWildcards: rules.includes.hasDeepWildcards)
  }

  var isExhausted: Bool { glob.isExhausted }

  mutating func paths(matching pattern: String, in folder: String) -> [String] {
    let whole = pattern.isAbsolutePath ? pattern : folder + "/" + pattern
    patterns.append(whole)
    let found = glob.paths(matching: whole)
    let ownPath = own.path.withoutDotNames
    guard Self.pattern(whole.withoutDotNames, matches: ownPath), !fileExists(at: ownPath) else { return found }
    return (found + [own.path]).sorted()
  }

  /// The files that the program reads one after another, with `main` or with the file that hides that.
  mutating func files(readWith main: String) -> [String] {
    let groups = rules.includes.order.map { $0.filter(isInUse).flatMap(\.expansions) }
    let (all, realMain) = (groups.flatMap { $0 }, ConfigFile(main).realPath)
    let isLinked = all.contains { ConfigFile($0).realPath == realMain }
    let isAfterThem = main.matches(anyOf: rules.includes.afterOrder)
    guard let root = isLinked || isAfterThem ? "" : Self.root(of: main, fitting: all) else {
      return [mainInUse(for: main)]
    }
    let found = groups.flatMap { merged($0.map { root + $0 }) }
    return found.uniqued { ConfigFile($0).realPath } + (isAfterThem ? [main] : [])
  }

  /// `values` are those of the keys that the patterns may name.
  mutating func dropIns(of main: String, values: [String: String]) -> [String] {
    let (name, folders) = (main.fileName, folders(sharedWith: main))
    var values = values
    values["name"] = name
    values["ending"] = name.split(separator: ".").last.map(String.init)
    return rules.includes.dropIns.flatMap { group in
      let patterns = group.flatMap { pattern in
        let names = pattern.holds(bytesOf: "{names}") ? Self.names(covering: name) : [""]
        let filled = names.map { pattern.filling(values.merging(["names": $0]) { $1 }) }
        return folders.flatMap { folder in filled.map { $0.isAbsolutePath ? $0 : folder + "/" + $0 } }
      }
      return merged(patterns.uniqued())
    }
  }

  /// The files of all patterns in the order of their names, and of two with one name only that of the earlier pattern.
  private mutating func merged(_ patterns: [String]) -> [String] {
    let found = patterns.flatMap { paths(matching: $0, in: "/") }
    guard patterns.count > 1 else { return found }
    let inUse = found.uniqued(by: \.fileName)
    if found.contains(where: isOwn), !inUse.contains(where: isOwn) {
      replacement = inUse.first { $0.fileName == own.path.fileName }
    }
    return inUse.sorted { $0.fileName.utf8.lexicographicallyPrecedes($1.fileName.utf8) }
  }

  /// The first file of its name in the folders that it shares, or else of the name of its template.
  private mutating func mainInUse(for main: String) -> String {
    let folders = folders(sharedWith: main)
    let names = [main.fileName, Self.template(of: main.fileName)].compactMap { $0 }
    guard folders.count > 1 || names.count > 1, !rules.includes.folders.isEmpty else { return main }
    return names.firstNonNil { name in merged(folders.map { $0 + "/" + name }).first } ?? main
  }

  private func folders(sharedWith main: String) -> [String] {
    let groups = rules.includes.folders.map { $0.flatMap(\.expansions) }
    let rooted = groups.compactMap { group in
      Self.root(of: main.folder, fitting: group).map { (root: $0, group: group) }
    }
    return rooted.min { $0.root.count < $1.root.count }.map { best in best.group.map { best.root + $0 } } ?? [
      main.folder
    ]
  }

  private func isOwn(_ path: String) -> Bool { ConfigFile(path).realPath == own.realPath }

  private func isInUse(_ path: String) -> Bool { rules.entry?.ignores(path) != true }

  /// What stands before one of the patterns in a path: nothing, or the folder that has another system's tree.
  private static func root(of path: String, fitting patterns: [String]) -> String? {
    let names = path.withoutDotNames.pathComponents
    let fitting = patterns.filter { pattern in
      let end = names.suffix(pattern.pathComponents.count)
      return Self.pattern(pattern, matches: "/" + end.joined(separator: "/"))
    }
    return fitting.map(\.pathComponents.count).max().map { names.dropLast($0).map { "/" + $0 }.joined() }
  }

  private static func pattern(_ pattern: String, matches path: String) -> Bool {
    fnmatch(pattern, path, FNM_PATHNAME | FNM_PERIOD) == 0
  }

  /// `a@.b` for `a@x.b`.
  private static func template(of name: String) -> String? {
    guard let sign = name.firstIndex(of: "@"), let dot = name.lastIndex(of: "."), name.index(after: sign) < dot else {
      return nil
    }
    return String(name[...sign] + name[dot...])
  }

  /// For `a-b@x.c`: itself, its template `a-b@.c`, and its prefix `a-.c`.
  private static func names(covering name: String) -> [String] {
    let ending = name[(name.lastIndex(of: ".") ?? name.endIndex)...]
    let stem = name.dropLast(ending.count).prefix { $0 != "@" }
    let prefixes = stem.indices.filter { stem[$0] == "-" && $0 > stem.startIndex }.reversed().map {
      String(stem[...$0] + ending)
    }
    return ([name] + [template(of: name)].compactMap { $0 } + prefixes).uniqued()
  }
}
