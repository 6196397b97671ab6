import CGLib
import Glibc

/// One run of another program, which blocks its thread for a limited time. No shell is involved.
package struct TimedRun: Sendable {
  package enum Outcome: Sendable {
    /// The output has both streams. The status is -1 if a signal ended it.
    case ended(status: Int, output: String)
    /// It took too long, or printed without end.
    case stopped
    case notStarted(reason: String)
  }

  private static let outputLimit: Int = 4 << 20

  private let command: [String]
  package var folder: String = "/"
  /// The variables that it gets besides Knobs' own.
  package var environment: [String: String] = [:]

  package init(_ command: [String]) {
    self.command = command
  }

  /// If the program is not done within `limit`, it is ended with all that it has started.
  package func run(for limit: Duration) -> Outcome {
    var error: UnsafeMutablePointer<GError>?
    defer { g_clear_error(&error) }
    // Unlike a pipe, a file cannot be held open against Knobs by something that the program leaves behind.
    var name: UnsafeMutablePointer<CChar>?
    let output = g_file_open_tmp(nil, &name, &error)
    guard output >= 0 else { return failure(error) }
    unlink(String(taking: name))
    defer { close(output) }
    guard let child = start(writingTo: output, &error) else { return failure(error) }

    let stopwatch = Stopwatch()
    var status: Int32 = 0
    while waitpid(child, &status, WNOHANG) == 0 {
      if stopwatch.elapsed > limit || size(of: output) > Self.outputLimit {
        kill(-child, SIGKILL)
        waitpid(child, &status, 0)
        return .stopped
      }
      usleep(2000)
    }
    return .ended(status: Int(exitStatusIn: status), output: text(of: output))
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
    return String(decoding: bytes.prefix(max(0, count)), as: UTF8.self)
  }
}
