/// A test of a real program's window, which Tests/Driver/window.py reads and drives for it.
open class SessionCase: MainLoopCase {
  /// A widget, as a screen reader has it.
  package struct Node: Decodable {
    package let name: String
    package let role: String
    package let isFocusable: Bool
    package let x: Int
    package let y: Int
  }

  private struct Reply: Decodable {
    let nodes: [Node]?
    let failure: String?
  }

  /// That of the program which was launched last, and the socket that takes its requests.
  private var driver: (process: Child, socket: Int32)?

  override func finish() {
    endDriver()
    super.finish()
  }

  @discardableResult
  package func launch(_ arguments: String..., environment: [String: String] = [:]) -> Child {
    launch(command: [product("knobs")] + arguments, environment: environment)
  }

  package func launch(command: [String], environment: [String: String] = [:], isOnX11: Bool = true) -> Child {
    let common = ["G_DEBUG": "fatal-warnings", "NO_AT_BRIDGE": "0"]
    let program = start(command, environment: common.merging(environment) { $1 })
    endDriver()
    var ends: [Int32] = [-1, -1]
    socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends)
    driver = (start([projectPath("Tests/Driver/window.py"), "\(program.id)"], input: ends[1]), ends[0])
    Glibc.close(ends[1])
    if isOnX11 { waitForFocus(of: program) }
    return program
  }

  package func waitForFocus(of program: Child, file: StaticString = #filePath, line: UInt = #line) {
    ask(["await_focus", "\(program.id)"], file: file, line: line)
  }

  package func expectCleanExit(of program: Child, file: StaticString = #filePath, line: UInt = #line) {
    wait(for: "the program to end", file: file, line: line) { !program.isRunning }
    XCTAssertEqual("\(program.status) \(program.errors)", "0 ", file: file, line: line)
  }

  package func close(_ program: Child, file: StaticString = #filePath, line: UInt = #line) {
    press("ctrl+w")
    expectCleanExit(of: program, file: file, line: line)
  }

  /// All that is on screen.
  package var nodes: [Node] { ask(["nodes"]) }

  package func see(_ text: String, file: StaticString = #filePath, line: UInt = #line) {
    ask(["see", text], file: file, line: line)
  }

  package func click(_ name: String, file: StaticString = #filePath, line: UInt = #line) {
    ask(["click", name], file: file, line: line)
  }

  package func press(_ keys: String...) { ask(["press"] + keys) }
  package func type(_ text: String) { ask(["type", text]) }
  package func xdotool(_ arguments: String...) { ask(["xdotool"] + arguments) }

  @discardableResult
  private func ask(_ request: [String], file: StaticString = #filePath, line: UInt = #line) -> [Node] {
    do {
      let (process, socket) = try XCTUnwrap(driver, "Nothing has been launched")
      let known = process.output.utf8.count
      let words = Array(try JSONEncoder().encode(request)) + [0x0A]
      send(socket, words, words.count, Int32(MSG_NOSIGNAL))
      var answer: [UInt8] { Array(process.output.utf8.dropFirst(known)) }
      // The driver has a limit of its own on each wait.
      MainLoop.run(until: { answer.last == 0x0A || !process.isRunning }, timeout: .seconds(120))
      let reply = try JSONDecoder().decode(Reply.self, from: Data(answer))
      if let failure = reply.failure { XCTFail(failure, file: file, line: line) }
      return reply.nodes ?? []
    } catch {
      XCTFail("\(request): \(error) \(driver?.process.errors ?? "")", file: file, line: line)
      return []
    }
  }

  private func endDriver() {
    guard let (process, socket) = driver.take() else { return }
    process.signal(SIGKILL)
    Glibc.close(socket)
  }
}
