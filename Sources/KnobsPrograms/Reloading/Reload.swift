import Glibc
import KnobsDocument
import KnobsGLib
import KnobsStore

/// How a running program is told to read its file again, once the files that it will read have passed its check.
package struct Reload: Sendable {
  enum Method {
    /// `forUser` takes the place of the command for a file in the user's home.
    case command([String], forUser: [String]?)
    case signal(Int32)
  }

  private static let seconds: Int = 20

  let method: Method
  var process: String?
  /// With one, only the process that it names is meant.
  var pidFile: String?
  /// The command that checks the real files. The `options` that the process was started with are added to it.
  var check: [String]?
  var options: PerlExpression?
  /// Finds in the check's output the addresses that the program will listen on, without one of which it would end.
  var listens: PerlExpression?

  /// Blocks until the program has been told.
  package func perform(for file: ConfigFile, of profile: Profile, isChecked: Bool) throws(ProgramFault) {
    let candidates = pidFile.map(RunningProcess.id(inFile:)) ?? (process == nil ? [] : RunningProcess.allIDs)
    let processes = candidates.compactMap(RunningProcess.init).filter { $0.isOwn && $0.name == process }
    switch method {
    case .command(let general, let forUser):
      if isChecked { try requirePassing(file, of: profile, readBy: processes) }
      try Self.run(file.isInHome ? forUser ?? general : general, for: file, of: profile)
    case .signal(let signal):
      let listeners = processes.filter { $0.catches(signal) }
      if isChecked, !listeners.isEmpty { try requirePassing(file, of: profile, readBy: listeners) }
      let told = listeners.filter { kill($0.id, signal) == 0 }
      if told.isEmpty { throw .notRunning(program: profile.name) }
    }
  }

  private func requirePassing(_ file: ConfigFile, of profile: Profile, readBy processes: [RunningProcess])
    throws(ProgramFault)
  {
    guard let check, !processes.isEmpty else { return try Self.requireAcceptance(of: file, by: profile) }
    for process in processes {
      guard let path = profile.executable(check[0]) else { throw .notInstalled(command: check[0]) }
      let given = options?.all(in: process.commandLine).flatMap { $0[0].split(separator: " ").map(String.init) }
      var rules = profile.check ?? Profile.Check(command: check)
      rules.inconclusive = nil
      let report = CheckFolder.use(for: rules, of: file, holding: nil) { folder in
        folder.run([path] + check.dropFirst() + (given ?? []), about: file.path, in: process.workingFolder)
      }
      guard report.result == .passed else { throw .failsCheck(program: profile.name, reason: report.faults[0].words) }
      let addresses = listens?.all(in: report.output).map { ListenAddress(text: $0[1], device: $0[2]) } ?? []
      let obstacles = addresses.compactMap { $0.obstacle(for: process) }
      if let first = obstacles.first, obstacles.count == addresses.count {
        throw .failsCheck(program: profile.name, reason: first.text)
      }
    }
  }

  /// Where nothing checks the real files, the check of a save reads what the file has now.
  private static func requireAcceptance(of file: ConfigFile, by profile: Profile) throws(ProgramFault) {
    guard profile.check != nil else { return }
    let bytes: [UInt8]
    do {
      bytes = try file.read() ?? []
    } catch {
      throw .failsCheck(program: profile.name, reason: error.cause.text)
    }
    switch ProgramCheck(of: profile, for: file).verdict(on: bytes, after: nil) {
    case .refused(let complaints):
      throw .failsCheck(program: profile.name, reason: complaints.first?.words ?? "")
    case .unchecked(let omission) where omission.isFailure:
      throw .failsCheck(program: profile.name, reason: omission.text)
    case .accepted, .unchecked:
      break
    }
  }

  private static func run(_ command: [String], for file: ConfigFile, of profile: Profile) throws(ProgramFault) {
    guard let path = profile.executable(command[0]) else { throw .notInstalled(command: command[0]) }
    var run = TimedRun([path] + command.dropFirst().map { $0.filling(["file": file.path]) })
    run.endsWhatItLeaves = false
    switch run.run(for: .seconds(seconds)) {
    case .ended(0, _):
      break
    case .ended(let status, let output):
      let words = output.lines.first { !$0.isEmpty } ?? ProgramFault.status(status).text
      throw .notReloaded(program: profile.name, reason: words.shortened(to: 300))
    case .killed(let signal):
      throw .notReloaded(program: profile.name, reason: ProgramFault.signal(signal).text)
    case .stopped:
      throw .noAnswer(command: command[0], seconds: seconds)
    case .notStarted(let reason):
      throw .notReloaded(program: profile.name, reason: reason)
    }
  }
}
