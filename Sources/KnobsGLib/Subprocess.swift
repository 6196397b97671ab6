import CGLib

/// One run of another program, under GLib's loop. No shell is involved.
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
  private var process: OpaquePointer?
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
    let words = command.map { g_strdup($0) }
    defer { for word in words { g_free(word) } }
    let pipes = G_SUBPROCESS_FLAGS_STDOUT_PIPE.rawValue | G_SUBPROCESS_FLAGS_STDERR_PIPE.rawValue
    var error: UnsafeMutablePointer<GError>?
    defer { g_clear_error(&error) }
    let arguments = words.map { UnsafePointer($0) } + [nil]
    process = g_subprocess_newv(arguments, GSubprocessFlags(pipes), &error)
    guard process != nil else {
      completion(.notStarted(reason: String(borrowing: error?.pointee.message)))
      return
    }
    self.completion = completion
    readMore()
  }

  package func cancel() {
    completion = nil
    if let process { g_subprocess_force_exit(process) }
  }

  private func readMore() {
    g_input_stream_read_bytes_async(
      g_subprocess_get_stdout_pipe(process), 1 << 16, G_PRIORITY_DEFAULT, nil,
      { _, result, data in
        guard let data else { return }
        let subprocess = Unmanaged<Subprocess>.fromOpaque(data).takeRetainedValue()
        nonisolated(unsafe) let result = result
        MainActor.assumeIsolated { subprocess.didRead(result) }
      }, Unmanaged.passRetained(self).toOpaque())
  }

  private func didRead(_ result: OpaquePointer?) {
    let pipe = g_subprocess_get_stdout_pipe(process)
    let chunk = Self.take(g_input_stream_read_bytes_finish(pipe, result, nil))
    guard !chunk.isEmpty else { return finish() }
    output += chunk
    guard output.count <= outputLimit, completion != nil else {
      g_subprocess_force_exit(process)
      return finish()
    }
    progress(output.count)
    readMore()
  }

  /// Once its output has ended the program is about to exit, so waiting for it does not hold up the loop.
  private func finish() {
    g_subprocess_wait(process, nil, nil)
    let outcome = output.count > outputLimit ? .printedTooMuch : ending()
    let completion = completion
    g_object_unref(UnsafeMutableRawPointer(process))
    process = nil
    self.completion = nil
    completion?(outcome)
  }

  private func ending() -> Outcome {
    let pipe = g_subprocess_get_stderr_pipe(process)
    let errors = Self.take(g_input_stream_read_bytes(pipe, 4096, nil, nil))
    let hasExited = g_subprocess_get_if_exited(process) != 0
    return .ended(
      status: hasExited ? Int(g_subprocess_get_exit_status(process)) : -1,
      output: output, errors: String(decoding: errors, as: UTF8.self))
  }

  private static func take(_ bytes: OpaquePointer?) -> [UInt8] {
    guard let bytes else { return [] }
    defer { g_bytes_unref(bytes) }
    var count: gsize = 0
    let start = g_bytes_get_data(bytes, &count)
    return Array(UnsafeRawBufferPointer(start: start, count: Int(count)))
  }
}
