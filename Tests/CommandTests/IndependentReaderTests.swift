import CGLib
import TestSupport

/// Other programs read what `knobs set` wrote.
final class IndependentReaderTests: MainLoopCase {
  private let texts = [
    "plain", "", "no", "1.10", "1e3", "0o7", "2001-02-03", "12:30", "a: b", "#x", "a # b ; c", " pad ", "it's \"q\"",
    "C:\\dir\\",
    "two\nlines\n", "tab\there", "é😀", "[x]", "$HOME `id`", "null", "- a", "*a",
  ]

  /// Sets each text once over a value and once as a new key, and returns the keys with what they should hold.
  private func fill(_ name: String, start: (String) -> String, header: String = "", prefix: String = "") throws -> [(
    String, String
  )] {
    try write(header + texts.indices.map { start("old\($0)") }.joined(), to: name)
    let pairs = texts.enumerated().flatMap { [("old\($0)", $1), ("new\($0)", $1)] }
    for (key, text) in pairs {
      let json = String(decoding: try JSONEncoder().encode(text), as: UTF8.self)
      let errors = knobs("set", "-f", name, "--json", prefix + key, json).errors
      if name == ".env", text.hasSuffix("\\") {
        XCTAssert(errors.contains("dotenv libraries"), errors)
        knobs("set", "-f", name, "--no-check", "--json", prefix + key, json)
      } else {
        XCTAssertEqual(errors, "")
      }
    }
    return pairs
  }

  func testPythonReadsTOMLJSONAndYAML() throws {
    let readers =
      [
        ("a.toml", { "\($0) = 'x'\n" }, "import tomllib; data = tomllib.load(file)"),
        ("a.yaml", { "\($0): x\n" }, "import yaml; data = yaml.safe_load(file)"),
        ("a.json", { _ in "" }, "data = json.load(file)"),
      ] as [(String, (String) -> String, String)]
    let nested = #"{"f": 1e+20, "l": [{"k": [true, -5]}, {"k": []}], "on": {}}"#
    for (name, start, load) in readers {
      let pairs = try fill(name, start: start)
      knobs("set", "-f", name, "--json", "nested", nested)
      let script =
        "import json; file = open('\(name)', 'rb'); \(load); print(json.dumps(data.pop('nested'), sort_keys=True)); print(json.dumps(data))"
      let lines = run(["/usr/bin/python3", "-c", script]).output.split(separator: "\n").map(String.init)
      XCTAssertEqual(lines.first, nested, name)
      XCTAssertEqual(
        try JSONDecoder().decode([String: String].self, from: Data((lines.last ?? "").utf8)),
        Dictionary(uniqueKeysWithValues: pairs), name)
    }
  }

  func testGitReadsItsConfig() throws {
    for (key, text) in try fill(".gitconfig", start: { "\t\($0) = x # c\n" }, header: "[s \"a.b\"]\n", prefix: "s.a.b.")
    {
      XCTAssertEqual(run(["git", "config", "-f", ".gitconfig", "s.a.b." + key]).output, text + "\n")
    }
  }

  func testGKeyFileReadsADesktopEntry() throws {
    let pairs = try fill("a.desktop", start: { "\($0)=x\n" }, header: "[G]\n", prefix: "G.")
    let file = g_key_file_new()
    defer { g_key_file_free(file) }
    XCTAssertEqual(g_key_file_load_from_file(file, path("a.desktop"), G_KEY_FILE_NONE, nil), 1)
    for (key, text) in pairs { XCTAssertEqual(String(taking: g_key_file_get_string(file, "G", key, nil)), text) }
  }

  func testShellReadsAnEnvFile() throws {
    for (key, text) in try fill(".env", start: { "\($0)=x\n" }) {
      XCTAssertEqual(run(["sh", "-c", ". ./.env; printf %s \"$\(key)\""]).output, text)
    }
  }

  func testFootAcceptsItsConfig() throws {
    try write("# font=monospace:size=8\n\n[scrollback]\n# lines=1000\n", to: "foot.ini")
    for (key, value) in [
      ("font", "monospace:size=12"), ("scrollback.lines", "5000"), ("mouse.hide-when-typing", "yes"),
    ] {
      knobs("set", "-f", "foot.ini", key, value)
    }
    XCTAssertEqual(run(["foot", "--check-config", "-c", "foot.ini"]).status, 0)
    knobs("set", "--no-check", "-f", "foot.ini", "scrollback.lines", "many")
    XCTAssertNotEqual(run(["foot", "--check-config", "-c", "foot.ini"]).status, 0, "foot does read that line")
  }
}
