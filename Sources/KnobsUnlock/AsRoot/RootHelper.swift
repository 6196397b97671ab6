import Glibc
import KnobsDocument
import KnobsGLib
import KnobsPrograms
import KnobsStore

/// All that runs as root: it serves one file over the socket that is its standard input, until that is closed.
///
/// docs/safety.md says what it may do. What it prints is for an administrator, and is not translated.
package struct RootHelper {
  private static let searchPath: String = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

  /// The most that anyone can ask for, so that no version goes which root has chosen to keep.
  private static let versionsToKeep: Int = HistoryPolicy.versionCounts.upperBound

  /// The path that the prompt has named.
  private let path: String
  private let file: ConfigFile
  private let profile: Profile?
  private let policy: HistoryPolicy
  private let writer: BackendWriter = BackendWriter()

  /// Returns the exit status.
  package static func run(arguments: [String]) -> Int32 {
    let caller = SudoOwnership.callerOfPkexec
    forgetCaller()
    var input = stat()
    let hasSocket = fstat(STDIN_FILENO, &input) == 0 && input.st_mode & S_IFMT == S_IFSOCK
    guard SudoOwnership.isRunning, hasSocket, arguments.count == 1 else {
      printError("knobs-helper: only Knobs starts this, through pkexec and for one file")
      return 2
    }
    let channel = HelperChannel(descriptor: STDIN_FILENO)
    do {
      let helper = try RootHelper(path: arguments[0], caller: caller)
      try channel.send(HelperPacket(HelperReply.ready(profile: helper.profile?.id)))
      while true { try channel.send(helper.answer(channel.receive(HelperRequest.self))) }
    } catch let cause as UntrustedPathError {
      try? channel.send(HelperPacket(HelperReply.refused(cause)))
      printError("knobs-helper: \(cause.text)".escapingControls())
      return 1
    } catch ChannelError.closed {
      return 0
    } catch {
      printError("knobs-helper: its input is not a request")
      return 2
    }
  }

  private init(path: String, caller: String) throws(UntrustedPathError) {
    self.path = path
    policy = HistoryPolicy(author: caller, versionsToKeep: Self.versionsToKeep)
    let target = try TrustedPath(path).target
    // The caller has no say in this, or it could have any shipped check read any text as root.
    profile = FileIdentifier(.shipped).program(named: path, realPath: target)
    file = profile?.file(at: target) ?? ConfigFile(target)
  }

  /// Of the caller's variables pkexec hands on some, and also its umask.
  private static func forgetCaller() {
    clearenv()
    setenv("PATH", searchPath, 1)
    setenv("HOME", SudoOwnership.home, 1)
    umask(0o022)
    chdir("/")
  }

  private func answer(_ request: HelperPacket<HelperRequest>) throws -> HelperPacket<HelperReply> {
    // Whatever is wrong with the path now, it is not the one that was unlocked.
    guard (try? TrustedPath(path).target) == file.path else { throw UntrustedPathError.leadsElsewhere }
    do {
      return try carryOut(request)
    } catch let error as StoreError {
      guard let cause = error.cause as? FileError else { throw error }
      return HelperPacket(.failed(cause))
    }
  }

  private func carryOut(_ request: HelperPacket<HelperRequest>) throws -> HelperPacket<HelperReply> {
    let history = History(of: file.realPath)
    switch request.head {
    case .read:
      return HelperPacket(.contents, with: try file.read().map { [$0] } ?? [])
    case .write(let exists, let keys, let restored, let removes, let modeLimit, let format, let keepsHistory):
      let texts = request.attachments
      guard !keys.isEmpty, texts.count == keys.count + (exists ? 1 : 0) else { throw ChannelError.malformed }
      let stages = zip(texts, keys).map { WriteRequest.Stage(bytes: removes ? nil : $0, keys: $1) }
      var writeRequest = WriteRequest(over: exists ? texts.last : nil, stages: stages, modeLimit: modeLimit)
      writeRequest.restored = restored
      writeRequest.policy = keepsHistory ? policy : nil
      writeRequest.format = format.flatMap(Catalogue.shipped.format(named:))
      return HelperPacket(.outcome(try writeUninterrupted(writeRequest)))
    case .check:
      guard let text = request.attachments.first else { throw ChannelError.malformed }
      guard let profile else { return HelperPacket(.verdict(.unchecked(.noCheck))) }
      let check = ProgramCheck(of: profile, for: ConfigFile(path))
      return HelperPacket(.verdict(check.verdict(on: text, after: request.attachments.dropFirst().first)))
    case .listVersions:
      return HelperPacket(.numbers(history.numbers))
    case .readVersion(let number, withBytes: false):
      return HelperPacket(.version(try history.version(number)))
    case .readVersion(let number, withBytes: true):
      let (version, bytes) = try history.read(number)
      return HelperPacket(.version(version), with: [bytes])
    case .findInterruption:
      let number = try file.read().flatMap(history.interruptedVersion)
      return HelperPacket(.numbers(number.map { [$0] } ?? []))
    case .forgetInterruption:
      history.endOverwriting()
      return HelperPacket(.numbers([]))
    }
  }

  /// The terminal that Knobs was started from sends its Ctrl+C here too, and pkexec asks for SIGTERM when Knobs ends.
  private func writeUninterrupted(_ writeRequest: WriteRequest) throws(StoreError) -> SaveOutcome {
    var (all, former) = (sigset_t(), sigset_t())
    sigfillset(&all)
    sigprocmask(SIG_BLOCK, &all, &former)
    defer { sigprocmask(SIG_SETMASK, &former, nil) }
    return try writer.write(writeRequest, to: FileBackend(file, isUnlocked: true))
  }
}
