import KnobsBinding

/// Asks the schema server for the headers of its catalogue, and says what happened.
@MainActor
final class ConnectionTest {
  private let state: Observable<ConnectionStatus> = Observable(.untested)
  private var request: Curl?

  var status: Derived<String> { state.text }

  func run(against server: AppConfig.Server) {
    request?.cancel()
    state <~ .asking(host: server.address)
    let options = [
      "--head", "--output", "/dev/null", "--write-out", "%{http_code} %{time_total}",
    ]
    request = Curl(server.catalogURL, options: options, timeout: server.timeout) { [state] answer in
      switch answer {
      case .success(let body): state <~ Self.status(in: body.bytes)
      case .failure(let fault): state <~ .failed(fault)
      }
    }
  }

  /// A result holds only for the settings that it was got with.
  func forget() {
    request?.cancel()
    request = nil
    state <~ .untested
  }

  private static func status(in output: [UInt8]) -> ConnectionStatus {
    let fields = String(decoding: output, as: UTF8.self).split(separator: " ")
    let code = fields.first.flatMap { Int($0) } ?? 0
    let seconds = fields.last.flatMap { Double($0) }
    let milliseconds = seconds.flatMap { Int(exactly: ($0 * 1000).rounded(.up)) }
    return .answered(status: code, milliseconds: milliseconds)
  }
}
