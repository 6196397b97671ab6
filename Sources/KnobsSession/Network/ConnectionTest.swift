import KnobsBinding

/// Asks the schema server for the headers of its catalogue, and says what happened.
@MainActor
final class ConnectionTest {
  private let state: Observable<ConnectionStatus> = Observable(.untested)
  private var request: CurlRequest?

  var status: Derived<String> { state.text }

  func run(against server: AppConfig.Server) {
    request?.cancel()
    state <~ .asking(host: server.address)
    request = CurlRequest(server.catalogURL, options: ["--head", "--output", "/dev/null"], timeout: server.timeout) {
      [state] result in
      switch result {
      case .success(let response):
        let milliseconds = response.seconds.flatMap { Int(exactly: ($0 * 1000).rounded(.up)) }
        state <~ .answered(status: response.status, milliseconds: milliseconds)
      case .failure(let cause):
        state <~ .failed(cause)
      }
    }
  }

  /// A result holds only for the settings that it was got with.
  func forget() {
    request.take()?.cancel()
    state <~ .untested
  }
}
