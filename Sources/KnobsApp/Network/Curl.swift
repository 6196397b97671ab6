import CGLib
import KnobsGtk

/// One run of the `curl` program, under GLib's loop. No shell is involved.
@MainActor
final class Curl {
  struct Result {
    let exitStatus: Int32
    let output: String
    let errors: String
  }

  private var process: OpaquePointer?
  private var completion: (@MainActor (Result) -> Void)?

  /// Starts curl on `url`, for http and https only. `completion` is not called after ``cancel()``.
  init(_ url: String, options: [String], timeout: Int, completion: @escaping @MainActor (Result) -> Void) {
    let common = [
      "--disable", "--silent", "--show-error", "--globoff", "--proto", "=http,https", "--max-time", "\(timeout)",
    ]
    let arguments = (["curl"] + common + options + ["--url", url]).map { g_strdup($0) }
    defer { for argument in arguments { g_free(argument) } }
    let flags = GSubprocessFlags(G_SUBPROCESS_FLAGS_STDOUT_PIPE.rawValue | G_SUBPROCESS_FLAGS_STDERR_PIPE.rawValue)
    var error: UnsafeMutablePointer<GError>?
    defer { g_clear_error(&error) }
    process = g_subprocess_newv(arguments.map { UnsafePointer($0) } + [nil], flags, &error)
    guard let process else {
      let reason = String(borrowing: error?.pointee.message)
      completion(Result(exitStatus: -1, output: "", errors: "The program curl is needed for this. \(reason)"))
      return
    }
    self.completion = completion
    Shutdown.observe(on: self) { $0.cancel() }
    g_subprocess_communicate_utf8_async(
      process, nil, nil,
      { _, result, data in
        guard let data else { return }
        let curl = Unmanaged<Curl>.fromOpaque(data).takeRetainedValue()
        nonisolated(unsafe) let result = result
        MainActor.assumeIsolated { curl.finish(result) }
      }, Unmanaged.passRetained(self).toOpaque())
  }

  func cancel() {
    completion = nil
    if let process { g_subprocess_force_exit(process) }
  }

  private func finish(_ outcome: OpaquePointer?) {
    var output: UnsafeMutablePointer<CChar>?
    var errors: UnsafeMutablePointer<CChar>?
    let isComplete = g_subprocess_communicate_utf8_finish(process, outcome, &output, &errors, nil) != 0
    let status = isComplete && g_subprocess_get_if_exited(process) != 0 ? g_subprocess_get_exit_status(process) : -1
    let result = Result(exitStatus: status, output: String(taking: output), errors: String(taking: errors))
    g_object_unref(UnsafeMutableRawPointer(process))
    process = nil
    completion?(result)
    completion = nil
  }
}

extension Curl.Result {
  /// Why no answer came, in words for the user; nil if one did.
  func failure(for server: AppConfig.Server) -> String? {
    switch exitStatus {
    case 0: return nil
    case 6: return "No server is known by the name \(server.address)"
    case 7: return "Nothing accepts connections at \(server.address), port \(server.port)"
    case 28: return "No answer within \(server.timeout) second\(server.timeout == 1 ? "" : "s")"
    case 35: return "No encrypted connection could be made; does the server use TLS on this port?"
    case 60: return "The server’s certificate is not trusted"
    default: return errors.split(separator: "\n").first.map(String.init) ?? "curl ended with status \(exitStatus)"
    }
  }
}
