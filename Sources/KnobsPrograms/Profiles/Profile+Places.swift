import KnobsDocument
import KnobsGLib
import KnobsStore

/// Where a program and its files are on this machine.
extension Profile {
  /// Daemons lie where a user's PATH does not lead.
  static let daemonFolders: [String] = ["/usr/local/sbin", "/usr/sbin", "/sbin"]

  private static let libraryFolders: [String] =
    Environment["LD_LIBRARY_PATH"].split(separator: ":").map(String.init)
    + ["/usr/local/lib", "/usr/lib64", "/usr/lib"] + Glob.paths(matching: "/usr/lib/*-linux-*")

  package var isInstalled: Bool { Self.isInstalled(commands) }

  static func isInstalled(_ commands: [String]) -> Bool {
    commands.isEmpty || commands.contains { !locate($0).isEmpty }
  }

  /// The first of its files that exists, or else the first that can be made.
  package var file: ConfigFile? {
    let patterns = files.filter { !ignores($0) }.compactMap(\.expandingVariables)
    let existing = patterns.firstNonNil { Glob.paths(matching: $0).latestFirst.first }
    guard creates != "" else { return existing.map(file) }
    let new = creates?.expandingVariables.flatMap { patterns.contains($0) ? $0 : nil }
    return (existing ?? new ?? patterns.first { !$0.contains("*") }).map(file)
  }

  /// Those of its files that have no unset variable. A name may have a wildcard.
  package var possibleFiles: [String] { files.compactMap(\.expandingVariables) }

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
    let processes = RunningProcess.allIDs.compactMap(RunningProcess.init).filter {
      commands.map(\.fileName).contains($0.name)
    }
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

  /// Whether its settings are for all users of the machine.
  package var isSystems: Bool {
    let systems = files.filter(\.isAbsolutePath)
    guard systems.count < files.count else { return !files.isEmpty }
    return !systems.isEmpty && file?.path.matches(anyOf: systems) != false
  }

  /// The file that the program reads in place of one of its own, as it prefers that.
  package func file(replacing main: String) -> String? {
    guard let preferred = includes?.replacedBy, !preferred.isEmpty,
      files.contains(where: { $0.fileName == main.fileName })
    else { return nil }
    return preferred.map { main.folder + "/" + $0 }.first { $0.fileName != main.fileName && fileExists(at: $0) }
  }

  package var hasIncludes: Bool { includes != nil }

  func owns(_ file: ConfigFile) -> Bool { files.contains { FileClaim.file($0, is: file.realPath) } }

  /// The path of a command. One that the profile names is also looked for in its other places, and there first in the
  /// version that the path of `file` has.
  func executable(_ command: String, for file: String) -> String? {
    let found = (commands.first == command ? commands : [command]).flatMap(Self.locate)
    return found.first { $0.hasVersion(of: file) } ?? found.first
  }

  /// The latest version first. A library counts as a program.
  private static func locate(_ command: String) -> [String] {
    if command.holds(bytesOf: ".so.") {
      return libraryFolders.lazy.map { $0 + "/" + command }.filter(fileExists).prefix(1).map(\.self)
    }
    guard command.contains("/") else {
      return ([command] + daemonFolders.map { $0 + "/" + command }).firstNonNil(findProgram).map { [$0] } ?? []
    }
    return (command.expandingVariables.map(Glob.paths) ?? []).latestFirst.compactMap(findProgram)
  }
}
