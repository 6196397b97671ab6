import Glibc
import KnobsDocument
import KnobsGLib
import KnobsStore

/// How a running program is told to read its file again, once the files that it will read have passed its check.
package struct ReloadRules: Decodable, Sendable {
  private enum Signal: String, Codable, CaseIterable {
    case hup = "HUP"
    case usr1 = "USR1"
    case usr2 = "USR2"

    var number: Int32 { self == .hup ? SIGHUP : self == .usr1 ? SIGUSR1 : SIGUSR2 }
  }

  private enum CodingKeys: String, CodingKey {
    case command, signal, process, check, options, listens
    case userCommand = "user_command"
    case pidFiles = "pid_file"
  }

  private static let seconds: Int = 20

  private let command: ExternalCommand?
  /// It takes the place of the command for a file in the user's home.
  private let userCommand: ExternalCommand?
  private let signal: Signal?
  private let process: String?
  /// With any, only the process that the first of them to exist names is meant.
  private let pidFiles: [String]
  /// The command that checks the real files. The `options` that the process was started with are added to it.
  private let check: ExternalCommand?
  private let options: PCREPattern?
  /// Finds in the check's output the addresses that the program will listen on, without one of which it would end.
  private let listens: PCREPattern?

  var isComplete: Bool { command != nil || (signal != nil && process?.isEmpty == false) }

  /// Blocks until the program has been told.
  package func perform(for source: any Backend, of profile: Profile, isChecked: Bool) throws(ProgramError) {
    let file = ConfigFile(source.path)
    let candidates = pidFiles.isEmpty && process != nil ? RunningProcess.allIDs : namedProcess(of: source, in: profile)
    let processes = candidates.compactMap(RunningProcess.init).filter { $0.isOwn && $0.name == process }
    if let command {
      if isChecked { try requirePassing(source, of: profile, readBy: processes) }
      try Self.run((profile.isUsers(file) ? userCommand ?? command : command).words, for: file, of: profile)
    } else if let signal = signal?.number {
      let listeners = processes.filter { $0.catches(signal) }
      if isChecked, !listeners.isEmpty { try requirePassing(source, of: profile, readBy: listeners) }
      let told = listeners.filter { kill($0.id, signal) == 0 }
      if told.isEmpty { throw .notRunning(program: profile.name) }
    }
  }

  /// Where a program runs once for each of its files, that file may tell where its process is named.
  private func namedProcess(of source: any Backend, in profile: Profile) -> [pid_t] {
    guard !pidFiles.isEmpty else { return [] }
    let document = profile.format.flatMap { try? ConfigDocument(bytes: source.read() ?? [], format: $0) }
    var values = Dictionary((document?.value.table ?? ConfigTable()).map { ($0.key, $0.value.plainText) }) { $1 }
    values["origin"] = source.path.folder
    return pidFiles.lazy.map { RunningProcess.id(inFile: $0.filling(values)) }.first { !$0.isEmpty } ?? []
  }

  private func requirePassing(_ source: any Backend, of profile: Profile, readBy processes: [RunningProcess])
    throws(ProgramError)
  {
    guard let check = check?.words, !processes.isEmpty else {
      return try Self.requireAcceptance(of: source, by: profile)
    }
    for process in processes {
      guard let path = profile.executable(check[0], for: source.path) else { throw .notInstalled(command: check[0]) }
      let given = options?.all(in: process.commandLine).flatMap { $0[0].split(separator: " ").map(String.init) }
      var rules = profile.check ?? CheckRules(command: check)
      rules.inconclusive = nil
      let report = CheckFolder.use(for: rules, of: ConfigFile(source.path), holding: nil) { folder in
        folder.run([path] + check.dropFirst() + (given ?? []), about: source.path, in: process.workingFolder)
      }
      guard report.result == .passed else {
        throw .failsCheck(program: profile.name, reason: report.diagnosticsOrFailure[0].words)
      }
      let addresses = listens?.all(in: report.output).map { ListenAddress(text: $0[1], device: $0[2]) } ?? []
      let bindErrors = addresses.compactMap { $0.bindError(for: process) }
      if let first = bindErrors.first, bindErrors.count == addresses.count {
        throw .failsCheck(program: profile.name, reason: first.text)
      }
    }
  }

  /// Where nothing checks the real files, the check of a save reads what the file has now.
  private static func requireAcceptance(of source: any Backend, by profile: Profile) throws(ProgramError) {
    guard profile.check != nil else { return }
    let bytes: [UInt8]
    do {
      bytes = try source.read() ?? []
    } catch {
      throw .failsCheck(program: profile.name, reason: error.cause.text)
    }
    switch ProgramCheck(of: profile, for: ConfigFile(source.path)).verdict(on: bytes, after: nil) {
    case .refused(let diagnostics):
      throw .failsCheck(program: profile.name, reason: diagnostics.first?.words ?? "")
    case .unchecked(let skipped) where skipped.isFailure:
      throw .failsCheck(program: profile.name, reason: skipped.text)
    case .accepted, .unchecked:
      break
    }
  }

  private static func run(_ command: [String], for file: ConfigFile, of profile: Profile) throws(ProgramError) {
    guard let path = profile.executable(command[0], for: file.path) else { throw .notInstalled(command: command[0]) }
    let arguments = command.dropFirst().map { $0.filling(["file": file.path]) }
    let outcome: Subprocess.Outcome
    do {
      outcome = try Subprocess([path] + arguments, lifetime: .detached).wait(atMost: .seconds(seconds))
    } catch {
      throw .notReloaded(program: profile.name, reason: error.reason)
    }
    switch outcome {
    case .exited(0, _):
      break
    case .exited(let status, let output):
      let words = String(utf8: output).lines.first { !$0.isEmpty } ?? ProgramError.status(status).text
      throw .notReloaded(program: profile.name, reason: words.shortened(to: 300))
    case .killed(let signal):
      throw .notReloaded(program: profile.name, reason: ProgramError.signal(signal).text)
    case .timedOut, .printedTooMuch:
      throw .noAnswer(command: command[0], seconds: seconds)
    }
  }
}
