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

  func testEveryCommandFindsANameWithDots() throws {
    let cases = [
      ("a.json", #"{"editor.size": 14}"#, "editor.size", #"{"editor.size": 16}"#),
      ("b.json", #"{"editor.size": 14}"#, "editor.tab", #"{"editor.size": 14, "editor.tab": 16}"#),
      ("c.json", #"{"a.b": 1, "editor": {"a": 1}}"#, "editor.b", #"{"a.b": 1, "editor": {"a": 1, "b": 16}}"#),
      ("a.properties", "server.port=1\n", "log.level", "server.port=1\nlog.level=16\n"),
      ("d.json", #"{"editor.rulers": [80]}"#, "editor.rulers[0]", #"{"editor.rulers": [16]}"#),
      ("e.json", #"{"[c]": {"a.b": {"c.d": 1}}}"#, #""[c]".a.b.c.d"#, #"{"[c]": {"a.b": {"c.d": 16}}}"#),
      ("f.json", #"{"a": 1, "a.b": 2}"#, "a.b", #"{"a": 1, "a.b": 16}"#),
      ("a.yaml", "t:\n  a.b:\n    - c: 1\n", "t.a.b[0].c", "t:\n  a.b:\n    - c: 16\n"),
      ("a.toml", "[\"a.b\"]\nc = 1\n", "a.b.d", "[\"a.b\"]\nc = 1\nd = 16\n"),
    ]
    for (name, text, key, result) in cases {
      try write(text, to: name)
      knobs("set", "-f", name, key, "16")
      XCTAssertEqual(read(name), result)
      XCTAssertEqual(knobs("get", "-f", name, key).output, "16\n", name)
      XCTAssert(knobs("explain", "-f", name, key).output.contains("16"), name)
      XCTAssertEqual(knobs("unset", "-f", name, key).status, 0, name)
      XCTAssertEqual(read(name)?.contains("16"), false, name)
    }
  }
}
