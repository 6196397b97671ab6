import CGLib
import Glibc

/// One run of another program, under GLib's loop. No shell is involved.
///
/// Its errors are read when it has ended, so it is for programs that print few.
@MainActor
package final class Subprocess {
  package enum Outcome {
    /// The status is -1 if a signal ended it.
    case ended(status: Int, output: [UInt8], errors: String)
    case printedTooMuch
    case notStarted(reason: String)
  }

  private let outputLimit: Int
  private let progress: @MainActor (_ bytes: Int) -> Void
  /// Nil once it has been waited for.
  private var child: GPid?
  private var outputPipe: Int32 = -1
  private var errorPipe: Int32 = -1
  private var completion: (@MainActor (Outcome) -> Void)?
  private var output: [UInt8] = []

  /// Starts the program, and ends it if it prints more than `outputLimit` bytes.
  ///
  /// `completion` is not called after ``cancel()``.
  package init(
    _ command: [String], outputLimit: Int,
    progress: @escaping @MainActor (_ bytes: Int) -> Void,
    completion: @escaping @MainActor (Outcome) -> Void
  ) {
    self.outputLimit = outputLimit
    self.progress = progress
    var error: UnsafeMutablePointer<GError>?
    defer { g_clear_error(&error) }
    let flags = [G_SPAWN_DO_NOT_REAP_CHILD, G_SPAWN_SEARCH_PATH, G_SPAWN_CLOEXEC_PIPES].reduce(0) { $0 | $1.rawValue }
    var id: GPid = 0
    let isStarted = command.withCStrings { words in
      g_spawn_async_with_pipes(nil, words, nil, GSpawnFlags(flags), nil, nil, &id, nil, &outputPipe, &errorPipe, &error)
    }
    guard isStarted != 0 else {
      completion(.notStarted(reason: String(borrowing: error?.pointee.message)))
      return
    }
    child = id
    self.completion = completion
    awaitOutput()
  }

  package func cancel() {
    completion = nil
    stop()
  }

  private func stop() {
    if let child { kill(child, SIGKILL) }
  }

  private func awaitOutput() {
    g_unix_fd_add(
      outputPipe, GIOCondition(G_IO_IN.rawValue | G_IO_HUP.rawValue),
      { _, _, data in
        guard let data else { return 0 }
        let subprocess = Unmanaged<Subprocess>.fromOpaque(data).takeRetainedValue()
        MainActor.assumeIsolated { subprocess.readOutput() }
        return 0
      }, Unmanaged.passRetained(self).toOpaque())
  }

  private func readOutput() {
    let chunk = Self.read(upTo: 1 << 16, from: outputPipe)
    guard !chunk.isEmpty else { return finish() }
    output += chunk
    guard output.count <= outputLimit, completion != nil else {
      stop()
      return finish()
    }
    progress(output.count)
    awaitOutput()
  }

  /// Once its output has ended the program is about to exit, so waiting for it does not hold up the loop.
  private func finish() {
    var status: Int32 = 0
    while let child, waitpid(child, &status, 0) < 0, errno == EINTR {}
    child = nil
    let outcome = output.count > outputLimit ? .printedTooMuch : ending(with: status)
    close(outputPipe)
    close(errorPipe)
    let completion = completion
    self.completion = nil
    completion?(outcome)
  }

  private func ending(with status: Int32) -> Outcome {
    let errors = Self.read(upTo: 4096, from: errorPipe)
    return .ended(
      status: Int(exitStatusIn: status), output: output, errors: String(decoding: errors, as: UTF8.self))
  }

  private static func read(upTo limit: Int, from pipe: Int32) -> [UInt8] {
    var bytes = [UInt8](repeating: 0, count: limit)
    var count: Int
    repeat { count = Glibc.read(pipe, &bytes, limit) } while count < 0 && errno == EINTR
    return Array(bytes.prefix(max(0, count)))
  }
}
