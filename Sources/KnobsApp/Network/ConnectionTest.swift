import KnobsBinding

/// Asks the schema server for the headers of its catalogue, and says what happened.
@MainActor
final class ConnectionTest {
  private static let untested: String = "Not tested yet"

  let status: Observable<String> = Observable(untested)
  private var request: Curl?

  func run(against server: AppConfig.Server) {
    request?.cancel()
    status <~ "Asking \(server.address)…"
    let options = ["--head", "--output", "/dev/null", "--write-out", "%{http_code} %{time_total}"]
    request = Curl(server.catalogURL, options: options, timeout: server.timeout) { [status] result in
      status <~ result.failure ?? Self.describe(answer: String(decoding: result.output, as: UTF8.self))
    }
  }

  /// A result holds only for the settings that it was got with.
  func forget() {
    request?.cancel()
    request = nil
    status <~ Self.untested
  }

  private static func describe(answer: String) -> String {
    let fields = answer.split(separator: " ")
    let code = fields.first.flatMap { Int($0) } ?? 0
    let milliseconds = fields.last.flatMap { Double($0) }.flatMap { Int(exactly: ($0 * 1000).rounded(.up)) }
    switch code {
    case 200..<300: return "Connected: the catalogue is there (HTTP \(code)\(milliseconds.map { ", \($0) ms" } ?? ""))"
    case 300..<400: return "The server answered, and points to another address (HTTP \(code))"
    case 404, 410: return "The server answered, but has no catalogue (HTTP \(code))"
    default: return "The server answered with an error (HTTP \(code))"
    }
  }
}
