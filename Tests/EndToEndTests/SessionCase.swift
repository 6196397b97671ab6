import TestSupport

/// A test of the real binary's window, which it finds its way in as a screen reader does, and drives with real input.
class SessionCase: MainLoopCase {
  /// Prints the tree on each SIGUSR1. One reader stays for the whole session, as a screen reader does: GTK logs a
  /// critical for each recently destroyed button when a new one connects.
  private static let reader = """
    import signal, sys
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
    import pyatspi
    def walk(node):
        for child in node:
            if child and child.getState().contains(pyatspi.STATE_SHOWING) and child.getRoleName() != "link":
                box = child.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
                focusable = child.getState().contains(pyatspi.STATE_FOCUSABLE)
                print(child.getRoleName(), int(focusable), box.x + box.width // 2, box.y + box.height // 2,
                      child.name.replace("\\n", " "), sep="\\t")
                walk(child)
    while True:
        print("\\f", end="", flush=True)
        signal.sigwait([signal.SIGUSR1])
        try:
            walk(next(a for a in pyatspi.Registry.getDesktop(0) if a.get_process_id() == int(sys.argv[1])))
        except Exception:
            pass
    """

  struct Node {
    let role: String
    let isFocusable: Bool
    let place: [String]
    let name: String
  }

  private var running: Child?
  private var reader: Child?

  @discardableResult
  func launch(_ arguments: String..., environment: [String: String] = [:]) -> Child {
    launch(command: [product("knobs")] + arguments, environment: environment)
  }

  /// Builds the library that makes system calls go wrong, and returns its path.
  func buildFaults() -> String {
    let source = URL(fileURLWithPath: #filePath).deletingLastPathComponent().path + "/../Faults/faults.c"
    XCTAssertEqual(run(["gcc", "-shared", "-fPIC", "-U_FORTIFY_SOURCE", source, "-o", "faults.so"]).errors, "")
    return path("faults.so")
  }

  func launch(command: [String], environment: [String: String] = [:], isOnX11: Bool = true) -> Child {
    let common = ["G_DEBUG": "fatal-warnings", "NO_AT_BRIDGE": "0"]
    let knobs = start(command, environment: common.merging(environment) { $1 })
    if isOnX11 { waitForFocus(of: knobs) }
    reader?.signal(SIGKILL)
    (running, reader) = (knobs, nil)
    return knobs
  }

  /// The active window will not do: it can be stale, since a new process gets the window ids of the last one.
  func waitForFocus(of knobs: Child) {
    wait(for: "the window") { run(["xdotool", "getwindowfocus", "getwindowpid"]).output == "\(knobs.id)\n" }
  }

  func expectCleanExit(of knobs: Child, file: StaticString = #filePath, line: UInt = #line) {
    wait(for: "knobs to end", file: file, line: line) { !knobs.isRunning }
    XCTAssertEqual("\(knobs.status) \(knobs.errors)", "0 ", file: file, line: line)
  }

  func close(_ knobs: Child, file: StaticString = #filePath, line: UInt = #line) {
    press("ctrl+w")
    expectCleanExit(of: knobs, file: file, line: line)
  }

  /// All that is on screen, in the accessibility tree of the application that was launched last.
  var nodes: [Node] {
    let reader = reader ?? start(["/usr/bin/python3", "-c", Self.reader, "\(running?.id ?? 0)"])
    self.reader = reader
    wait(for: "the screen reader") { reader.output.hasSuffix("\u{C}") }
    let known = reader.output.utf8.count
    reader.signal(SIGUSR1)
    wait(for: "the tree") { reader.output.utf8.count > known && reader.output.hasSuffix("\u{C}") }
    return String(decoding: reader.output.utf8.dropFirst(known), as: UTF8.self).split(separator: "\n").compactMap {
      line in
      let fields = line.split(separator: "\t", maxSplits: 4, omittingEmptySubsequences: false).map(String.init)
      return fields.count == 5
        ? Node(role: fields[0], isFocusable: fields[1] == "1", place: [fields[2], fields[3]], name: fields[4]) : nil
    }
  }

  func see(_ text: String, file: StaticString = #filePath, line: UInt = #line) {
    wait(for: text, file: file, line: line) { nodes.contains { $0.name.contains(text) } }
  }

  /// The rows are made anew when the program's manual has been read, if this machine has it.
  func waitForManual() {
    wait(for: "the manual") { nodes.contains { $0.name.contains("Manual:") || $0.name.hasPrefix("Install ") } }
  }

  /// Clicks the control of this name, once it has come to rest.
  func click(_ name: String, file: StaticString = #filePath, line: UInt = #line) {
    var (place, last): ([String], [String]) = ([], [])
    wait(for: name, file: file, line: line) {
      (last, place) = (place, nodes.last { $0.name == name && $0.role != "label" }?.place ?? [])
      return !place.isEmpty && place == last
    }
    run(["xdotool", "mousemove"] + place + ["click", "1"])
  }
}
