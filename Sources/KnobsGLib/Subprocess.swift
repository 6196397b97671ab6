import CGLib
import Glibc
import Synchronization

/// Another program, run without a shell. Any thread may wait for it.
package final class Subprocess: Sendable {
  package enum Lifetime {
    /// It ends with the thread that has started it, and whatever it has started ends with it.
    case contained
    /// It may leave a daemon behind.
    case detached
    /// It stays in Knobs' own session.
    case shared
  }

  package enum Outcome: Sendable {
    /// The output has both streams.
    case exited(status: Int, output: [UInt8])
    case killed(signal: Int32)
    case timedOut
    case printedTooMuch([UInt8])
  }

  package struct LaunchError: Error {
    package let reason: String
  }

  /// Unlike a pipe, a file cannot be held open against Knobs by something that the program leaves behind.
  private let output: Int32 = knobs_make_memory_file()
  private let lifetime: Lifetime
  /// Nil once it has been reaped, when another process may get the id.
  private let id: Mutex<GPid?> = Mutex(nil)

  /// `environment` is added to Knobs' own. Without an `input` descriptor it reads nothing.
  package init(
    _ command: [String], in folder: String = "/", environment: [String: String] = [:], input: Int32 = -1,
    lifetime: Lifetime = .contained
  ) throws(LaunchError) {
    self.lifetime = lifetime
    guard output >= 0 else { throw LaunchError(reason: String(cString: strerror(errno))) }
    var variables = g_get_environ()
    for (name, value) in environment { variables = g_environ_setenv(variables, name, value, 1) }
    defer { g_strfreev(variables) }
    var error: UnsafeMutablePointer<GError>?
    defer { g_clear_error(&error) }
    let flags = GSpawnFlags(G_SPAWN_DO_NOT_REAP_CHILD.rawValue | G_SPAWN_SEARCH_PATH.rawValue)
    var child: GPid = 0
    let isStarted = command.withCStrings { words in
      g_spawn_async_with_fds(
        folder, words, variables, flags, lifetime.setup, nil, &child, input, output, output, &error)
    }
    guard isStarted != 0 else { throw LaunchError(reason: String(borrowing: error?.pointee.message)) }
    id.withLock { $0 = child }
  }

  deinit {
    close(output)
  }

  /// This has no effect once the program has become another user's.
  package func send(signal: Int32) {
    id.withLock { if let id = $0 { kill(id, signal) } }
  }

  /// Blocks until the program has ended. Past a limit it is killed, with all that it has started.
  package func wait(atMost time: Duration, outputLimit: Int = 4 << 20, progress: (_ bytes: Int) -> Void = { _ in })
    -> Outcome
  {
    let stopwatch = Stopwatch()
    var size = 0
    while !hasEnded(blocking: false), size <= outputLimit, stopwatch.elapsed < time, !SignalDeferral.isPending {
      usleep(1000)
      guard outputSize > size else { continue }
      size = outputSize
      progress(size)
    }
    let isFinished = hasEnded(blocking: false)
    if !isFinished, lifetime == .contained, let child = id.withLock({ $0 }) { ProcessTree.kill(root: child) }
    let status = reap(killingGroup: !isFinished || lifetime == .contained)
    if outputSize > outputLimit { return .printedTooMuch(readOutput(upTo: outputLimit)) }
    return isFinished ? outcome(of: status) : .timedOut
  }

  /// Blocks until the program has ended, however long that takes.
  package func wait() -> Outcome {
    _ = hasEnded(blocking: true)
    return outcome(of: reap(killingGroup: false))
  }

  private var outputSize: Int {
    var status = stat()
    fstat(output, &status)
    return status.st_size
  }

  private func hasEnded(blocking: Bool) -> Bool {
    id.withLock { $0 }.map { knobs_has_ended($0, blocking.gboolean) != 0 } ?? true
  }

  /// Until it is reaped, no other process can get its id, which is that of its group.
  private func reap(killingGroup: Bool) -> Int32 {
    var status: Int32 = 0
    guard let child = id.withLock({ $0.take() }) else { return status }
    if killingGroup { kill(-child, SIGKILL) }
    while waitpid(child, &status, 0) < 0, errno == EINTR {}
    return status
  }

  private func outcome(of status: Int32) -> Outcome {
    let signal = status & 0x7F
    return signal == 0 ? .exited(status: Int(status >> 8), output: readOutput(upTo: .max)) : .killed(signal: signal)
  }

  private func readOutput(upTo limit: Int) -> [UInt8] {
    var bytes = [UInt8](repeating: 0, count: min(outputSize, limit))
    let count = pread(output, &bytes, bytes.count, 0)
    return Array(bytes.prefix(max(0, count)))
  }
}

extension Subprocess.Lifetime {
  /// What the child does before it becomes the program.
  fileprivate var setup: GSpawnChildSetupFunc? {
    switch self {
    case .contained: { _ in knobs_enter_contained_session() }
    case .detached: { _ in setsid() }
    case .shared: nil
    }
  }
}
