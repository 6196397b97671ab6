import Glibc
import KnobsDocument
import KnobsGLib
import KnobsStore

/// How a running program is told to read its file again.
package enum Reload: Sendable {
  /// `forUser` takes the place of the command for a file in the user's home.
  case command([String], forUser: [String]?)
  /// With `pidFile`, only the process that it names gets the signal.
  case signal(Int32, process: String, pidFile: String?)

  private static let seconds: Int = 20

  /// Blocks until the program has been told.
  package func perform(for file: ConfigFile, of profile: Profile) throws(ProgramFault) {
    switch self {
    case .command(let general, let forUser):
      let isInHome = file.path.hasPrefix(Folders.home + "/")
      try Self.run(isInHome ? forUser ?? general : general, for: file, of: profile)
    case .signal(let signal, let name, let pidFile):
      let candidates = pidFile.map(OwnProcess.id(inFile:)) ?? OwnProcess.allIDs
      let listeners = candidates.compactMap(OwnProcess.init).filter { $0.name == name && $0.catches(signal) }
      let told = listeners.filter { kill($0.id, signal) == 0 }
      if told.isEmpty { throw .notRunning(program: profile.name) }
    }
  }

  private static func run(_ command: [String], for file: ConfigFile, of profile: Profile) throws(ProgramFault) {
    guard let path = profile.executable(command[0]) else { throw .notInstalled(command: command[0]) }
    let run = TimedRun([path] + command.dropFirst().map { $0.filling(["file": file.path]) })
    switch run.run(for: .seconds(seconds)) {
    case .ended(0, _):
      break
    case .ended(let status, let output):
      let words = output.lines.first { !$0.isEmpty } ?? ProgramFault.status(status).text
      throw .notReloaded(program: profile.name, reason: words.shortened(to: 300))
    case .stopped:
      throw .noAnswer(command: command[0], seconds: seconds)
    case .notStarted(let reason):
      throw .notReloaded(program: profile.name, reason: reason)
    }
  }
}
