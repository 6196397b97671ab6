import Dispatch
import Glibc
import KnobsDocument
import KnobsGLib

/// One request through the `curl` program, for http and https only.
@MainActor
final class CurlRequest {
  struct Response {
    let body: [UInt8]
    let status: Int
    let seconds: Double?
    /// Where the last redirect has led.
    let address: String
  }

  /// What curl prints after the body, a line each. Its own message is only ever quoted.
  private static let trailer: [String] = ["%{http_code}", "%{time_total}", "%{url_effective}", "%{errormsg}"]

  private let url: String
  private let timeout: Int
  /// The size is watched here, because curl's own limit does not hold for an answer that does not state its length.
  private let sizeLimit: Int
  /// Nil once the request is cancelled.
  private var process: Subprocess?

  /// Neither closure is called after ``cancel()``.
  init(
    _ url: String, options: [String], timeout: Int, sizeLimit: Int = 1 << 16,
    progress: @escaping @MainActor (_ bytes: Int) -> Void = { _ in },
    completion: @escaping @MainActor (Result<Response, HTTPRequestError>) -> Void
  ) {
    self.url = url
    self.timeout = timeout
    self.sizeLimit = sizeLimit
    let common = ["--disable", "--silent", "--globoff", "--proto", "=http,https", "--max-time", "\(timeout)"]
    let report = ["--write-out", Self.trailer.map { "\n" + $0 }.joined()]
    do {
      let process = try Subprocess(["curl"] + common + report + options + ["--url", url])
      self.process = process
      inBackground { [self] in
        let outcome = process.wait(atMost: .seconds(timeout + 1), outputLimit: sizeLimit) { size in
          DispatchQueue.main.async { if self.process != nil { progress(size) } }
        }
        DispatchQueue.main.async { if self.process != nil { completion(self.result(of: outcome)) } }
      }
    } catch {
      completion(.failure(.noCurl(reason: error.reason)))
    }
  }

  func cancel() {
    process.take()?.send(signal: SIGKILL)
  }

  /// The proxy that the environment names. Only curl knows whether an exception keeps it from using that.
  private var proxy: String? {
    let names = [url.prefix { $0 != ":" }.lowercased() + "_proxy", "all_proxy"]
    return names.flatMap { [Environment[$0], Environment[$0.uppercased()]] }.first { !$0.isEmpty }
  }

  private func result(of outcome: Subprocess.Outcome) -> Result<Response, HTTPRequestError> {
    switch outcome {
    case .exited(let status, let output): result(exitStatus: status, output: output)
    case .killed(let signal): .failure(.curl(status: 128 + Int(signal), message: ""))
    case .timedOut: .failure(.timedOut(seconds: timeout))
    case .printedTooMuch: .failure(.tooLarge(mebibytes: sizeLimit >> 20))
    }
  }

  private func result(exitStatus: Int, output: [UInt8]) -> Result<Response, HTTPRequestError> {
    var body = output[...]
    let lines = Self.trailer.map { _ in
      let end = body.lastIndex(of: 0x0A)
      defer { body = body[..<(end ?? 0)] }
      return String(utf8: body[(end.map { $0 + 1 } ?? 0)...])
    }
    let (message, address, seconds, status) = (lines[0], lines[1], Double(lines[2]), Int(lines[3]) ?? 0)
    let (host, port) = URI.server(of: url)
    let proxy = proxy
    let shownProxy = proxy?.split(separator: "@").last.map(String.init)
    // curl quotes a proxy's address whole, with its password.
    let mayQuoteCurl = shownProxy == proxy
    return switch exitStatus {
    case 0: .success(Response(body: Array(body), status: status, seconds: seconds, address: address))
    case 5: .failure(.badProxy(shownProxy ?? ""))
    case 6: .failure(.unknownHost(host))
    case 7: .failure(.refused(host: host, port: port, proxy: shownProxy))
    case 22: .failure(.status(status))
    case 28: .failure(.timedOut(seconds: timeout))
    case 35: .failure(.noTLS)
    case 60: .failure(.untrusted)
    default: .failure(.curl(status: exitStatus, message: mayQuoteCurl ? message : ""))
    }
  }
}
