import KnobsGLib

/// A folder for the user alone in which a program is run, and which is gone afterwards with all that was made in it.
struct PrivateFolder {
  /// How long each command may take.
  static let seconds: Int = 5

  let path: String

  /// Where `work` returns nil, it is tried again under the next of the temporary folders.
  static func use<Result>(_ work: (PrivateFolder) -> Result?) -> Result? {
    SignalDeferral.deferred {
      Folders.temporary.uniqued().firstNonNil { parent in
        guard let path = Folders.makeTemporary(in: parent) else { return nil }
        defer { Folders.removeTree(path) }
        return work(PrivateFolder(path: path))
      }
    }
  }

  /// `command` starts with the path of its program.
  func run(_ command: [String], environment: [String: String], in workingFolder: String? = nil)
    throws(Subprocess.LaunchError) -> Subprocess.Outcome
  {
    // The patterns of a profile are for English.
    let variables = environment.merging(["LC_ALL": "C.UTF-8", "LANGUAGE": "", "TMPDIR": path]) { own, _ in own }
    return try Subprocess(command, in: workingFolder ?? path, environment: variables)
      .wait(atMost: .seconds(Self.seconds))
  }

  /// What a command prints that finds nothing of the user's, whatever its exit status. Nil if it does not end by itself.
  func output(of command: [String]) -> String? {
    let homes = ["HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"]
    let environment = Dictionary(uniqueKeysWithValues: homes.map { ($0, path) })
    guard case .exited(_, let output)? = try? run(command, environment: environment) else { return nil }
    return String(decoding: output, as: UTF8.self)
  }
}
