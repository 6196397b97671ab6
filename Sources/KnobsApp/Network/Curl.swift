import CGLib
import KnobsGtk

/// One run of the `curl` program, under GLib's loop. No shell is involved.
@MainActor
final class Curl {
  struct Result {
    let output: [UInt8]

    /// Why no answer came, in words for the user.
    let failure: String?
  }

  private let url: String
  private let timeout: Int
  private let sizeLimit: Int
  private let progress: @MainActor (_ bytes: Int) -> Void
  private var process: OpaquePointer?
  private var completion: (@MainActor (Result) -> Void)?
  private var output: [UInt8] = []

  /// Starts curl on `url`, for http and https only. `completion` is not called after ``cancel()``.
  init(
    _ url: String, options: [String], timeout: Int, sizeLimit: Int = 1 << 16,
    progress: @escaping @MainActor (Int) -> Void = { _ in },
    completion: @escaping @MainActor (Result) -> Void
  ) {
    (self.url, self.timeout, self.sizeLimit, self.progress) = (url, timeout, sizeLimit, progress)
    let common = [
      "--disable", "--silent", "--show-error", "--globoff", "--proto", "=http,https", "--max-time", "\(timeout)",
    ]
    let arguments = (["curl"] + common + options + ["--url", url]).map { g_strdup($0) }
    defer { for argument in arguments { g_free(argument) } }
    let flags = GSubprocessFlags(G_SUBPROCESS_FLAGS_STDOUT_PIPE.rawValue | G_SUBPROCESS_FLAGS_STDERR_PIPE.rawValue)
    var error: UnsafeMutablePointer<GError>?
    defer { g_clear_error(&error) }
    process = g_subprocess_newv(arguments.map { UnsafePointer($0) } + [nil], flags, &error)
    guard process != nil else {
      completion(
        Result(output: [], failure: "The program curl is needed for this. \(String(borrowing: error?.pointee.message))")
      )
      return
    }
    self.completion = completion
    Shutdown.observe(on: self) { $0.cancel() }
    readMore()
  }

  func cancel() {
    completion = nil
    if let process { g_subprocess_force_exit(process) }
  }

  /// The size is watched here, because curl's own limit does not hold for an answer that does not state its length.
  private func readMore() {
    g_input_stream_read_bytes_async(
      g_subprocess_get_stdout_pipe(process), 1 << 16, G_PRIORITY_DEFAULT, nil,
      { _, result, data in
        guard let data else { return }
        let curl = Unmanaged<Curl>.fromOpaque(data).takeRetainedValue()
        nonisolated(unsafe) let result = result
        MainActor.assumeIsolated { curl.didRead(result) }
      }, Unmanaged.passRetained(self).toOpaque())
  }

  private func didRead(_ result: OpaquePointer?) {
    let chunk = Self.take(g_input_stream_read_bytes_finish(g_subprocess_get_stdout_pipe(process), result, nil))
    output += chunk
    guard !chunk.isEmpty, output.count <= sizeLimit, completion != nil else { return finish(isComplete: chunk.isEmpty) }
    progress(output.count)
    readMore()
  }

  /// Once its output has ended, curl is about to exit, so waiting for it does not hold up the loop.
  private func finish(isComplete: Bool) {
    if !isComplete { g_subprocess_force_exit(process) }
    g_subprocess_wait(process, nil, nil)
    let errors = Self.take(g_input_stream_read_bytes(g_subprocess_get_stderr_pipe(process), 4096, nil, nil))
    let status = g_subprocess_get_if_exited(process) != 0 ? g_subprocess_get_exit_status(process) : -1
    g_object_unref(UnsafeMutableRawPointer(process))
    let completion = completion
    (process, self.completion) = (nil, nil)
    completion?(Result(output: output, failure: failure(status, errors: String(decoding: errors, as: UTF8.self))))
  }

  private func failure(_ status: Int32, errors: String) -> String? {
    guard output.count <= sizeLimit else { return "The answer is larger than \(sizeLimit >> 20) MiB" }
    var (host, port): (UnsafeMutablePointer<CChar>?, Int32) = (nil, -1)
    g_uri_split_network(url, G_URI_FLAGS_PARSE_RELAXED, nil, &host, &port, nil)
    let name = String(taking: host)
    switch status {
    case 0: return nil
    case 6: return "No server is known by the name \(name)"
    case 7:
      return "Nothing accepts connections at \(name), port \(port >= 0 ? port : url.hasPrefix("https") ? 443 : 80)"
    case 22:
      return
        "The server answered with an error (HTTP \(errors.split(whereSeparator: \.isWhitespace).last { Int($0) != nil } ?? "?"))"
    case 28: return "No answer within \(timeout) second\(timeout == 1 ? "" : "s")"
    case 35: return "No encrypted connection could be made; does the server use TLS on this port?"
    case 60: return "The server’s certificate is not trusted"
    default: return errors.split(separator: "\n").first.map(String.init) ?? "curl ended with status \(status)"
    }
  }

  private static func take(_ bytes: OpaquePointer?) -> [UInt8] {
    guard let bytes else { return [] }
    defer { g_bytes_unref(bytes) }
    var count: gsize = 0
    let start = g_bytes_get_data(bytes, &count)
    return Array(UnsafeRawBufferPointer(start: start, count: Int(count)))
  }
}
