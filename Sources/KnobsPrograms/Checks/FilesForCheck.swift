import KnobsGLib
import KnobsStore

/// A file's text as its check gets it, with copies of the files that it includes, of which the same is left out.
struct FilesForCheck {
  /// The copies lie under this folder at their real paths. A check runs in the folder that has it.
  static let mirror: String = "included"
  static let pathOfMirror: String = "/proc/self/cwd/" + mirror

  /// A path that needs no quotes in any grammar, and cannot lead out of the mirror. To glob, `.*` matches `..`.
  private static let plainPattern: PCREPattern = #"^(?:/(?!\.[.*?])[\w.*?+@=-]+)+$"#

  /// With nothing left out.
  let whole: [UInt8]
  private(set) var main: TextForCheck
  /// By their real paths.
  private(set) var included: [String: TextForCheck] = [:]

  private let check: CheckRules
  private let folder: String
  private var glob: Glob = Glob()
  private var filesLeft: Int = IncludeWalker.fileLimit
  private var bytesLeft: Int = IncludeWalker.byteLimit

  init?(_ bytes: [UInt8], of file: ConfigFile, for check: CheckRules) {
    guard let text = TextForCheck(bytes, for: check) else { return nil }
    (whole, main, self.check, folder) = (bytes, text, check, file.path.folder)
    main = followingIncludes(of: text, depth: 0)
  }

  private mutating func followingIncludes(of text: TextForCheck, depth: Int) -> TextForCheck {
    guard let line = check.includeLine, depth < IncludeWalker.depthLimit else { return text }
    var text = text
    text.restoreIncludes(matching: line) { copy($0, depth: depth + 1) }
    return text
  }

  /// Nil if the include must stay left out.
  private mutating func copy(_ written: String, depth: Int) -> (path: String, isWhole: Bool)? {
    let pattern = written.isAbsolutePath ? written : folder + "/" + written
    guard Self.plainPattern.isFound(in: pattern) else { return nil }
    let paths = glob.paths(matching: pattern)
    guard !glob.isExhausted, !paths.isEmpty || pattern.contains(where: "*?".contains) else { return nil }
    for path in paths where included[path] == nil {
      guard filesLeft > 0, bytesLeft > 0, let bytes = try? ConfigFile(path).read() else { return nil }
      (filesLeft, bytesLeft) = (filesLeft - 1, bytesLeft - bytes.count)
      guard let text = TextForCheck(bytes, for: check) else { return nil }
      let followed = followingIncludes(of: text, depth: depth)
      included[path] = followed
    }
    return (Self.pathOfMirror + pattern, paths.allSatisfy { included[$0]?.omittedLines.isEmpty == true })
  }
}
