import Foundation
import TestSupport

/// Files of programs that Knobs has no profile for.
final class StrangeFileTests: MainLoopCase {
  func testAValueThatIsNotUTF8IsReportedAndCostsOnlyItself() throws {
    let start = Array("# caf".utf8) + [0xE9] + "\n[a]\n\tb = x".utf8 + [0xE9, 0x0A]
    try Data(start).write(to: URL(filePath: path(".gitconfig")))
    XCTAssertEqual(knobs("set", "-f", ".gitconfig", "user.name", "Zoë").status, 0)
    XCTAssertEqual(run(["git", "config", "-f", ".gitconfig", "user.name"]).output, "Zoë\n")
    XCTAssert(try Data(contentsOf: URL(filePath: path(".gitconfig"))).starts(with: start))
    let (value, table) = (knobs("get", "-f", ".gitconfig", "a.b"), knobs("get", "-f", ".gitconfig", "a"))
    XCTAssertEqual([value.status, table.status], [1, 0])
    XCTAssertEqual([value.output, table.output], ["", "{\n  \"b\": null\n}\n"])
    XCTAssert(value.errors.contains(":3:6: the value of a.b is not UTF-8") && table.errors.contains("warning"))
    XCTAssert(knobs("check", "-f", ".gitconfig").output.contains(":3:6: a.b: This value is not UTF-8"))
  }

  func testPrivateFileThatIsGoneComesBackPrivate() throws {
    for mode in [0o600, 0o644] {
      let file = try write("A=1\n", to: "\(mode).env")
      chmod(file, mode_t(mode))
      knobs("set", "-f", file, "A", "2")
      unlink(file)
      run(["sh", "-c", #"umask 022; "$0" restore 1 -f "$1""#, product("knobs-cli"), file])
      XCTAssertEqual(try FileManager.default.attributesOfItem(atPath: file)[.posixPermissions] as? Int, mode)
    }
  }

  func testSetFollowsAFileWhoseNamesHaveDots() throws {
    let cases = [
      ("a.json", #"{"editor.size": 14}"#, "editor.size", #"{"editor.size": 16}"#),
      ("b.json", #"{"editor.size": 14}"#, "editor.tab", #"{"editor.size": 14, "editor.tab": 16}"#),
      ("c.json", #"{"a.b": 1, "editor": {"a": 1}}"#, "editor.b", #"{"a.b": 1, "editor": {"a": 1, "b": 16}}"#),
      ("a.properties", "server.port=1\n", "log.level", "server.port=1\nlog.level=16\n"),
      ("a.ini", "name=1\n", "log.level", "name=1\n\n[log]\nlevel=16\n"),
      ("b.ini", "[a]\ns3 =\n  b = 1\n", "a.c", "[a]\ns3 =\n  b = 1\nc = 16\n"),
    ]
    for (name, text, key, result) in cases {
      try write(text, to: name)
      knobs("set", "-f", name, key, "16")
      XCTAssertEqual(read(name), result)
    }
  }

  func testAnyChangeInARepeatedSectionWarns() throws {
    for name in ["wg0.ini", "a.network"] {
      for words in [["set", "Peer.B", "1"], ["unset", "Peer.A"], ["unset", "Peer"]] {
        try write("[Peer]\nA=1\n\n[Peer]\nA=2\n", to: name)
        let errors = run([product("knobs-cli"), "--no-check", "-f", name] + words).errors
        XCTAssert(errors.contains("appears more than once"), "\(name) \(words): \(errors)")
      }
    }
  }
}
