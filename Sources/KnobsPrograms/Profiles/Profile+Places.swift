import Glibc
import KnobsDocument
import KnobsGLib
import KnobsStore

/// Where a program and its files are on this machine.
extension Profile {
  /// Daemons lie where a user's PATH does not lead.
  private static let daemonFolders: [String] = ["/usr/local/sbin", "/usr/sbin", "/sbin"]

  package var isInstalled: Bool {
    commands.isEmpty || commands.contains { Self.locate($0) != nil }
  }

  /// The first of its files that exists, or else the first that can be made.
  package var file: ConfigFile? {
    let patterns = files.compactMap(\.expandingVariables)
    let existing = patterns.firstResult { Glob.paths(matching: $0).last }
    return (existing ?? patterns.first { !$0.contains("*") }).map(file)
  }

  /// The system's file that the program reads for as long as this one, which is the user's, does not exist.
  package func template(for file: ConfigFile) -> ConfigFile? {
    guard !templates.isEmpty, owns(file), !fileExists(at: file.path) else { return nil }
    return templates.compactMap(\.expandingVariables).first(where: fileExists).map(ConfigFile.init)
  }

  package func file(at path: String) -> ConfigFile {
    var file = ConfigFile(path)
    file.isPrivate = isPrivate
    return file
  }

  /// Whether the file is one of those that the profile names.
  func owns(_ file: ConfigFile) -> Bool {
    files.compactMap(\.expandingVariables).contains { pattern in
      guard pattern.contains("*") else { return ConfigFile(pattern).realPath == file.realPath }
      return fnmatch(pattern, file.realPath, FNM_PATHNAME) == 0
    }
  }

  /// Whether a file of this name is the program's wherever it lies.
  func recognises(_ path: PlainPath) -> Bool {
    path.matches(anyOf: matches.isEmpty ? files.map(pattern) : matches)
  }

  /// The path of a command. One that the profile names is also looked for in its other places.
  func executable(_ command: String) -> String? {
    (commands.first == command ? commands : [command]).firstResult(Self.locate)
  }

  private func pattern(for file: String) -> String {
    let names = PlainPath(file).names
    let isTelling = names.last?.firstRange(of: id.lowercased()) != nil
    return names.suffix(isTelling ? 1 : 2).joined(separator: "/")
  }

  private static func locate(_ command: String) -> String? {
    let own = command.contains("/") ? command.expandingVariables.flatMap { Glob.paths(matching: $0).last } : command
    let candidates = [own] + (command.contains("/") ? [] : daemonFolders.map { $0 + "/" + command })
    return candidates.firstResult { $0.flatMap(findProgram) }
  }
}

extension String {
  private static let variable: PerlExpression = #"^~(?=/|$)|\$(?|(\w+)|\{(\w+)\})"#

  /// With `~` and variables replaced. Nil if one of them is not set.
  var expandingVariables: String? {
    var isComplete = true
    let expanded = Self.variable.replacing(in: self) { match in
      let value =
        switch match[1] {
        case "", "HOME": Folders.home
        case "XDG_CONFIG_HOME": Folders.config
        default: Environment[match[1]]
        }
      if value.isEmpty { isComplete = false }
      return value
    }
    return isComplete ? expanded : nil
  }

  /// With each `{name}` that has a value replaced by it.
  func filling(_ values: [String: String]) -> String {
    Self.placeholder.replacing(in: self) { values[$0[1]] ?? $0[0] } ?? self
  }

  private static let placeholder: PerlExpression = #"\{(\w+)\}"#
}
