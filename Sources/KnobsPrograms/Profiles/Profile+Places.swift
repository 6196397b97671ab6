import KnobsDocument
import KnobsGLib
import KnobsStore

/// Where a program and its files are on this machine.
extension Profile {
  /// Daemons lie where a user's PATH does not lead.
  private static let daemonFolders: [String] = ["/usr/local/sbin", "/usr/sbin", "/sbin"]

  package var isInstalled: Bool {
    commands.isEmpty || commands.contains { !Self.locate($0).isEmpty }
  }

  /// The first of its files that exists, or else the first that can be made.
  package var file: ConfigFile? {
    let patterns = files.filter { !ignores($0) }.compactMap(\.expandingVariables)
    let existing = patterns.firstNonNil { Glob.paths(matching: $0).latestFirst.first }
    let new = creates?.expandingVariables.flatMap { patterns.contains($0) ? $0 : nil }
    return (existing ?? new ?? patterns.first { !$0.contains("*") }).map(file)
  }

  /// Whether a variable keeps the program from reading one of its paths, as the profile spells that.
  func ignores(_ path: String) -> Bool {
    ignoredIf.contains { variable, patterns in !Environment[variable].isEmpty && path.matches(anyOf: patterns) }
  }

  package func file(at path: String) -> ConfigFile {
    var file = ConfigFile(path)
    file.isPrivate = isPrivate
    file.lockSuffix = lockSuffix.isEmpty ? nil : lockSuffix
    return file
  }

  /// Whether the program is running on this file, and will write the values that it has read back into it.
  func wouldWriteBack(_ file: ConfigFile) -> Bool {
    guard writesOnExit else { return false }
    let processes = RunningProcess.allIDs.compactMap(RunningProcess.init).filter { $0.name == commands.first?.fileName }
    return processes.contains { process in
      guard let variables = process.variables else { return process.isOwn && owns(file) }
      let paths =
        files.compactMap { $0.expanding(variables) } + process.commandLine.split(separator: " ").map(String.init)
      return paths.contains { $0.isAbsolutePath && ConfigFile($0).realPath == file.realPath }
    }
  }

  /// Whether a file is for the user's own instance of the program, and not the system's.
  func isUsers(_ file: ConfigFile) -> Bool {
    file.path.hasPrefix(Folders.home + "/") || file.path.matches(anyOf: userFiles)
  }

  package var hasIncludes: Bool { includes != nil }

  func owns(_ file: ConfigFile) -> Bool { files.contains { FileClaim.file($0, is: file.realPath) } }

  /// The path of a command. One that the profile names is also looked for in its other places, and there first in the
  /// version that the path of `file` has.
  func executable(_ command: String, for file: String) -> String? {
    let found = (commands.first == command ? commands : [command]).flatMap(Self.locate)
    return found.first { $0.hasVersion(of: file) } ?? found.first
  }

  /// The latest version first.
  private static func locate(_ command: String) -> [String] {
    guard command.contains("/") else {
      return ([command] + daemonFolders.map { $0 + "/" + command }).firstNonNil(findProgram).map { [$0] } ?? []
    }
    return (command.expandingVariables.map(Glob.paths) ?? []).latestFirst.compactMap(findProgram)
  }
}
