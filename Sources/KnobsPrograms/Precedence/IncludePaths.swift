import KnobsDocument
import KnobsGLib

/// Works out which files the path of an include stands for, without running anything.
struct IncludePaths {
  private static let variable: PCREPattern = #"\$(?|(\w+)()|\{(\w+)(?::?[-=]([^{}]*))?\})"#
  private static let unknown: PCREPattern = #"\$\([^()]*\)|`[^`]*`|\$\{[^{}]*\}|\$\w+"#
  /// Variables that name each other would otherwise never end.
  private static let limits: (depth: Int, length: Int) = (5, 4096)

  let rules: IncludeRules
  let includer: FileReading
  /// Those that may define variables, the includer's last.
  let documents: [ConfigDocument]

  /// It is a guess if a wildcard stands for what only the program knows. Nil if even the folder is not known.
  func path(for written: String) -> (pattern: String, isGuess: Bool)? {
    let fileMark = rules.fileMarks.first(where: written.hasPrefix)
    let mark = fileMark ?? rules.folderMarks.first(where: written.hasPrefix) ?? ""
    let known = withVariables(String(written.dropFirst(mark.count)), depth: 0)
    let guess = Self.unknown.replacing(in: known) { _ in "*" } ?? known
    guard guess == known || !guess.hasPrefix("*"), let path = guess.expandingVariables, !path.isEmpty else {
      return nil
    }
    let folders = [fileMark == nil ? base : includer.path.folder] + rules.searchPath.flatMap(\.expansions)
    let places = path.isAbsolutePath ? [path] : folders.map { $0 + "/" + path }
    let candidates = places.flatMap { place in [place] + rules.endings.map { place + $0 } }
    let found = candidates.count == 1 ? nil : candidates.first { fileExists(at: $0) && !Folders.isFolder($0) }
    return (found ?? candidates[0], guess != known)
  }

  /// Those that are not known stay.
  private func withVariables(_ text: String, depth: Int) -> String {
    guard depth < Self.limits.depth, text.utf8.count < Self.limits.length else { return text }
    let replaced = Self.variable.replacing(in: text) { match in
      // A definition that has the variable itself, as in `DIR=${DIR:-~/a}`, means the environment's.
      let defined = definition(of: match[1]).flatMap { definition in
        Self.variable.replacing(in: definition) { $0[1] == match[1] ? Self.inherited($0) : $0[0] }
      }
      return defined ?? Self.inherited(match)
    }
    guard let replaced, replaced != text else { return text }
    return withVariables(replaced, depth: depth + 1)
  }

  /// The environment's value, or else the default that is given with the variable.
  private static func inherited(_ variable: PCREPattern.Match) -> String {
    ("$" + variable[1]).expandingVariables ?? (variable[2].isEmpty ? variable[0] : variable[2])
  }

  private func definition(of name: String) -> String? {
    guard let keys = rules.variable?.filling(["name": name]).dottedNames else { return nil }
    let key = ConfigPath(keys.map { .key($0) })
    let text = documents.reversed().firstNonNil { $0.value[key]?.string }
    return text.flatMap { $0.utf8.count < Self.limits.length ? $0 : nil }
  }

  /// The folder from which a relative include starts.
  private var base: String {
    guard let base = rules.base else { return includer.path.folder }
    let outermost = includer.includers.first?.path ?? includer.path
    if let usual = base.expandingVariables, outermost.hasPrefix(usual + "/") { return usual }
    // A copy of the program's files that lies elsewhere has its own neighbours.
    return outermost.folder
  }
}
