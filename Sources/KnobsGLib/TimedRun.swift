import CGLib
import Glibc

/// One run of another program, which blocks its thread for a limited time. No shell is involved.
package struct TimedRun: Sendable {
  package enum Outcome: Sendable {
    /// The output has both streams. A program that prints without end is ended there, and gets the status 1.
    case ended(status: Int, output: String)
    case killed(signal: Int32)
    /// It took too long.
    case stopped
    case notStarted(reason: String)
  }

  private static let outputLimit: Int = 4 << 20

  private let command: [String]
  package var folder: String = "/"
  /// The variables that it gets besides Knobs' own.
  package var environment: [String: String] = [:]
  /// Whether the processes that it has started end with it.
  package var endsWhatItLeaves: Bool = true

  package init(_ command: [String]) {
    self.command = command
  }

  /// If the program is not done within `limit`, it is ended with all that it has started.
  package func run(for limit: Duration) -> Outcome {
    var error: UnsafeMutablePointer<GError>?
    defer { g_clear_error(&error) }
    // Unlike a pipe, a file cannot be held open against Knobs by something that the program leaves behind.
    let output = knobs_make_memory_file()
    guard output >= 0 else { return .notStarted(reason: String(cString: strerror(errno))) }
    defer { close(output) }
    guard let child = start(writingTo: output, &error) else { return failure(error) }

    let stopwatch = Stopwatch()
    var isLate: Bool { stopwatch.elapsed > limit || Interruption.isPending }
    var isEndless: Bool { size(of: output) > Self.outputLimit }
    while knobs_has_ended(child) == 0, !isLate, !isEndless { usleep(1000) }
    let hasEnded = knobs_has_ended(child) != 0
    // Until it is waited for, no other process can get its id, which is that of its group.
    if !hasEnded || endsWhatItLeaves { kill(-child, SIGKILL) }
    var status: Int32 = 0
    while waitpid(child, &status, 0) < 0, errno == EINTR {}
    guard hasEnded else { return isEndless ? .ended(status: 1, output: text(of: output)) : .stopped }
    let exitStatus = Int(exitStatusIn: status)
    return exitStatus < 0 ? .killed(signal: status & 0x7F) : .ended(status: exitStatus, output: text(of: output))
  }

  private func failure(_ error: UnsafeMutablePointer<GError>?) -> Outcome {
    .notStarted(reason: String(borrowing: error?.pointee.message))
  }

  private func start(writingTo output: Int32, _ error: inout UnsafeMutablePointer<GError>?) -> GPid? {
    var variables = g_get_environ()
    for (name, value) in environment {
      variables = g_environ_setenv(variables, name, value, 1)
    }
    defer { g_strfreev(variables) }
    let flags = GSpawnFlags(G_SPAWN_DO_NOT_REAP_CHILD.rawValue | G_SPAWN_SEARCH_PATH.rawValue)
    var child: GPid = 0
    let isStarted = command.withCStrings { words in
      g_spawn_async_with_fds(
        folder, words, variables, flags, { _ in setsid() }, nil, &child, -1, output, output, &error)
    }
    return isStarted != 0 ? child : nil
  }

  private func size(of descriptor: Int32) -> Int {
    var status = stat()
    fstat(descriptor, &status)
    return status.st_size
  }

  private func text(of descriptor: Int32) -> String {
    var bytes = [UInt8](repeating: 0, count: min(size(of: descriptor), Self.outputLimit))
    let count = pread(descriptor, &bytes, bytes.count, 0)
    return String(decoding: bytes.prefix(max(0, count)).filter { $0 != 0 }, as: UTF8.self)
  }
}
