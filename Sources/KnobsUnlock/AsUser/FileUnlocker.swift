import Dispatch
import Glibc
import KnobsDocument
import KnobsGLib
import KnobsPrograms
import KnobsStore

/// Gets, holds and gives up the right to change one file. It ends its helper when it is let go.
@MainActor
package final class FileUnlocker {
  package enum State: Equatable {
    /// With the reason, if the user has tried to unlock it.
    case locked(UnlockError?)
    case awaitingPermission
    case unlocked(isAsRoot: Bool)
  }

  package let state: Observable<State> = Observable(.locked(nil))

  private let file: ConfigFile
  private var running: (pkexec: Subprocess, connection: HelperConnection)?

  /// The shipped profile whose check the helper runs.
  private var checkedProfile: String?

  package init(for file: ConfigFile) {
    self.file = file
  }

  isolated deinit {
    endHelper()
  }

  package var isUnlocked: Bool {
    if case .unlocked = state.value { true } else { false }
  }

  /// The way to the file by the right that is held just now.
  package func backend(for file: ConfigFile) -> any Backend {
    guard isUnlocked, let running else { return FileBackend(file, isUnlocked: isUnlocked) }
    return HelperBackend(own: FileBackend(file), connection: running.connection)
  }

  /// The check for a file of this profile. That of a user's own profile never runs as root.
  package func check(of profile: Profile) -> any SaveCheck {
    guard let connection = running?.connection, profile.isShipped, profile.id == checkedProfile else {
      return ProgramCheck(of: profile, for: file)
    }
    return HelperCheck(program: profile.name, connection: connection)
  }

  /// Asks for an administrator's permission, unless the file is the user's own and only its mode is in the way.
  package func unlock() {
    guard case .locked = state.value else { return }
    guard file.restriction?.yieldsToRoot == true else { return state <~ .unlocked(isAsRoot: false) }
    do {
      try startHelper()
      state <~ .awaitingPermission
    } catch {
      state <~ .locked(error)
    }
  }

  /// Also takes back a prompt that is still open.
  package func lock() {
    endHelper()
    state <~ .locked(nil)
  }

  private func startHelper() throws(UnlockError) {
    let path = try pathToName()
    guard let pkexec = findProgram("pkexec") else { throw .noPkexec }
    guard let helper = Self.helperPath else { throw .noHelper }
    var sockets: [Int32] = [-1, -1]
    let type = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
    guard socketpair(AF_UNIX, type, 0, &sockets) == 0 else { throw .ended(words: SystemError().description) }
    defer { close(sockets[1]) }
    let connection = HelperConnection(over: sockets[0], name: file.name)
    let process: Subprocess
    do {
      // Its own agent would ask in a terminal that nobody is looking at. It asks to end with the thread that starts it.
      process = try Subprocess(
        [pkexec, "--disable-internal-agent", helper, path], input: sockets[1], lifetime: .shared)
    } catch {
      throw .ended(words: error.reason)
    }
    running = (process, connection)
    inBackground { [weak self] in
      let outcome = process.wait()
      DispatchQueue.main.async { self?.didEnd(connection, with: outcome) }
    }
    inBackground { [weak self] in
      guard case .ready(let profile)? = connection.greeting() else { return }
      DispatchQueue.main.async { self?.didConnect(connection, checking: profile) }
    }
  }

  /// The path for the prompt. What the helper is sure to refuse is not worth a password.
  private func pathToName() throws(UnlockError) -> String {
    // A relative path may start in the user's home, which is no reason against where it ends.
    let resolved = try? ResolvedPath(file.path)
    let path = resolved?.links.isEmpty == true ? file.realPath : file.path
    do {
      _ = try TrustedPath(path)
    } catch {
      guard case .unreachable(_, SystemError(EACCES)) = error else { throw .path(error) }
    }
    return path
  }

  private func didConnect(_ connection: HelperConnection, checking profile: String?) {
    guard running?.connection === connection else { return }
    checkedProfile = profile
    state <~ .unlocked(isAsRoot: true)
  }

  private func didEnd(_ connection: HelperConnection, with outcome: Subprocess.Outcome) {
    guard running?.connection === connection else { return }
    let cause = connection.lastWords().map(UnlockError.path)
    endHelper()
    state <~ .locked(cause ?? Self.cause(of: outcome))
  }

  private func endHelper() {
    if state.value == .awaitingPermission { running?.pkexec.send(signal: SIGTERM) }
    running?.connection.hangUp()
    running = nil
    checkedProfile = nil
  }

  /// The helper that is installed with this program, or else the system's. One that a user can change is none.
  private static var helperPath: String? {
    let prefix = destination(ofLink: "/proc/self/exe")?.folder.folder
    return [prefix, "/usr/local", "/usr"].firstNonNil { prefix in
      guard let prefix, let path = try? TrustedPath(prefix + "/libexec/knobs-helper").target else { return nil }
      var status = stat()
      let isRoots = stat(path, &status) == 0 && status.st_uid == 0
      return isRoots && status.st_mode & 0o022 == 0 ? path : nil
    }
  }

  /// pkexec has one status for several causes, and tells them apart only in English words.
  private static func cause(of outcome: Subprocess.Outcome) -> UnlockError {
    guard case .exited(let status, let output) = outcome else { return .ended(words: "") }
    let errors = String(utf8: output)
    if errors.firstRange(of: "No authentication agent") != nil { return .noAgent }
    if errors.firstRange(of: "Not authorized") != nil { return .notAuthorized }
    if status == 126 { return .dismissed }
    let words = errors.lines.first { !$0.isEmpty } ?? ""
    return .ended(words: words.shortened(to: 300))
  }
}
