import KnobsPreferences
import TestSupport

@testable import KnobsSession

final class ConnectionTests: WindowCase {
  /// Answers each HEAD request with the next of the given statuses, or not at all for 0.
  private static let server = """
    import http.server, sys, time
    answers = [int(code) for code in sys.argv[1:]]
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self):
            code = answers.pop(0)
            if code == 0: return time.sleep(5)
            self.send_response(code)
            self.end_headers()
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    print(server.server_port, flush=True)
    server.serve_forever()
    """

  func testTestAsksTheServerAndSaysWhatHappened() throws {
    let server = start(["/usr/bin/python3", "-c", Self.server, "200", "404", "0"])
    wait { server.output.hasSuffix("\n") }
    let port = server.output.dropLast()
    let (_, window) = try open(
      "[server]\naddress = '127.0.0.1'\nport = \(port)\nuse_tls = false\ntimeout = 1\n", at: \.server.port)
    XCTAssert(window.shownTexts.contains("http://127.0.0.1:\(port)"))
    for outcome in [
      "Connected", "The server answered, but has no catalogue", "No answer within 1 second", "Nothing accepts",
    ] {
      if outcome == "Nothing accepts" {
        server.signal(SIGKILL)
        wait { !server.isRunning }
      }
      click(try window.control("Test"))
      wait(for: outcome) { window.shownTexts.contains { $0.hasPrefix(outcome) } }
    }
    XCTAssert(server.errors.contains("HEAD /api/json/catalog.json"))
  }

  func testAddressIsAHostNameOrAnIPAddress() {
    for good in ["example.org", "localhost", "10.0.0.1", "::1", "bücher.example"] {
      XCTAssertNoThrow(try HostName.validate(good), good)
    }
    for bad in ["", "a b", "https://a", "a:80", "a/b", "-o", "a..b", "999.1.1.1", "u@h"] {
      XCTAssertThrowsError(try HostName.validate(bad), bad)
    }
    XCTAssertEqual(AppConfig.Server(address: "::1", port: 8443).url, "https://[::1]:8443")
  }
}
