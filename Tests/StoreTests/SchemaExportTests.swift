import KnobsStore
import TestSupport

/// The schema of a store takes what its app takes.
final class SchemaExportTests: MainLoopCase {
  private enum Mode: String, Codable { case fast, careful }

  private struct Peer: Codable, Equatable, Identifiable, HasDefaults {
    var id = UUID()
    var mode = Mode.fast
    var port = 22
  }

  private struct Pin: Codable, Equatable { var digest: String }

  private enum Route: Codable, Equatable {
    case direct
    case manual(host: String, port: UInt16)
    case via(Peer)
  }

  private struct Config: Codable, Equatable {
    var mode = Mode.fast
    var days: Int? = 30
    var scale: Float = 1
    var milliseconds = 5000
    var idle = Duration.seconds(45)
    var start = TimeOfDay(hour: 7)
    var password = "hunter2"
    var peers: [Peer] = []
    var pins: [String: Pin] = [:]
    var ports: [Int] = []
    var route = Route.direct

    var seconds: Int {
      get { milliseconds / 1000 }
      set { milliseconds = newValue * 1000 }
    }
  }

  private func store(_ name: String) -> ConfigStore<Config> {
    ConfigStore(defaults: Config(), file: path(name)) {
      Page("") {
        Group {
          ComboRow("Mode", \.mode, choices: [.fast, .careful], description: "How it works") {
            $0 == .fast ? "Quick" : "Slow"
          }
          NumberRow("Keep", \.days, in: 1...365).unit("days").formerly("age")
          SliderRow("Scale", \.scale, in: 0.1...2)
          NumberRow("Wait", \.seconds, in: 1...60)
          TimeRow("Start", \.start)
          PasswordRow("Password", \.password)
          ListRow("Ports", \.ports, in: 1...1024)
          ItemsRow("Peers", \.peers, new: Peer(), title: { _ in "" }) {
            Group { NumberRow("Port", \.port, in: 1...65535) }
          }
        }
      }
    }
  }

  func testAnIndependentValidatorAndTheAppAgree() throws {
    let good = [
      "", "days = \"@null\"", "age = 3", "scale = 0.1", "milliseconds = 9000", "idle = \"1H 30m\"",
      "start = \"7:30 pm\"",
      "peers = [{ mode = \"careful\" }]", "pins.a.digest = \"d\"", "ports = [1]",
      "route.manual = { host = \"h\", port = 1 }",
      "route.via._0.port = 1", "later = 1",
    ]
    let bad = [
      "mode = \"star\"", "days = 0", "days = \"never\"", "scale = 3", "idle = \"5 weeks\"", "start = \"25:00\"",
      "password = 1",
      "peers = [{ port = 0 }]", "peers = [{ mode = \"star\" }]", "pins.a = {}", "ports = [2000]", "route.later = {}",
      "route.manual = { host = \"h\" }", "route.manual = { host = \"h\", port = 70000 }",
    ]
    let store = store("config.toml")
    try write(store.jsonSchema, to: "schema.json")
    let script = """
      import json, sys, tomllib, jsonschema
      schema = json.load(open("schema.json"))
      jsonschema.Draft202012Validator.check_schema(schema)
      for text in sys.argv[1:]: print(jsonschema.Draft202012Validator(schema).is_valid(tomllib.loads(text)))
      """
    let verdicts = run(["/usr/bin/python3", "-c", script] + good + bad).output.split(separator: "\n")
    XCTAssertEqual(verdicts.count, good.count + bad.count)
    for (text, verdict) in zip(good + bad, verdicts) {
      let file = try write(text + "\n", to: "tried.toml")
      let byKnobs = run([product("knobs-cli"), "check", "-f", file, "--schema", "schema.json"]).status == 0
      XCTAssertEqual(
        [verdict == "True", byKnobs, store.problems(inFileAt: file).isEmpty],
        Array(repeating: good.contains(text), count: 3), text)
    }
  }

  func testAnInstalledProfileGivesTheCommandsItsSchema() throws {
    let store = store(".config/example/config.toml")
    try write(store.jsonSchema, to: "usr/knobs/programs/example.schema.json")
    try write(
      "files = [\"$XDG_CONFIG_HOME/example/config.toml\"]\nschema = \"example.schema.json\"\n",
      to: "usr/knobs/programs/example.toml")
    func knobs(_ arguments: String...) -> Child {
      run([product("knobs-cli")] + arguments + ["-p", "example"], environment: ["XDG_DATA_DIRS": path("usr")])
    }
    XCTAssertEqual(knobs("get", "days").output, "30\n")
    XCTAssertEqual([knobs("set", "days", "0"), knobs("set", "mode", "star")].map(\.status), [1, 1])
    XCTAssertEqual(
      [knobs("set", "days", "@null"), knobs("set", "mode", "careful"), knobs("set", "scale", "2")].map(\.status),
      [0, 0, 0])
    wait { store.config.value == Config(mode: .careful, days: nil, scale: 2) }
  }

  private struct Second: Codable, Equatable {
    var version = 2
    var size = 5000
    var tags = ["default"]
    var wait = 10

    private enum OldKeys: CodingKey { case delay }

    init() {}

    init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      (size, tags) = try (fields.decode(Int.self, forKey: .size), fields.decode([String].self, forKey: .tags))
      wait =
        try fields.decodeIfPresent(Int.self, forKey: .wait) ?? decoder.container(keyedBy: OldKeys.self).decodeIfPresent(
          Int.self, forKey: .delay) ?? 10
      if try fields.decodeIfPresent(Int.self, forKey: .version) ?? 1 < 2 { size *= 1000 }
    }
  }

  func testTheCommandsNeitherMisreadNorMiswriteAFileOfAnEarlierVersion() throws {
    let store = ConfigStore(defaults: Second(), file: path("app.toml")) {
      Page("") { Group { ListRow("Tags", \.tags).formerly("labels") } }
    }
    try write(store.jsonSchema, to: ".config/knobs/programs/app.schema.json")
    try write("files = [\"~/app.toml\"]\nschema = \"app.schema.json\"\n", to: ".config/knobs/programs/app.toml")
    func knobs(_ arguments: String...) -> Child { run([product("knobs-cli")] + arguments + ["-p", "app"]) }
    XCTAssertEqual(knobs("get", "wait").output, "10\n")
    XCTAssertEqual(knobs("set", "size", "7000").status, 0)
    XCTAssertEqual(read("app.toml"), "version = 2\nsize = 7000\n")

    try write("labels = [\"mine\"]\ndelay = 3\nsize = 7\n", to: "app.toml")
    XCTAssertEqual([knobs("get", "wait"), knobs("get", "tags")].map(\.output), ["", ""])
    let problems = store.problems(inFileAt: path("app.toml"))
    XCTAssertEqual(problems.map(\.key), ["size"])
    XCTAssert(problems.description.contains("reads this as 7000"))
  }

  func testItHasTitlesHelpAndDefaultsButNoPasswordAndIsTheSameEachTime() throws {
    let text = store("config.json").jsonSchema
    let schema = try XCTUnwrap(JSONSerialization.jsonObject(with: Data(text.utf8)) as? [String: Any])
    let properties = try XCTUnwrap(schema["properties"] as? [String: [String: Any]])
    XCTAssertEqual(
      ["title", "description", "default"].map { properties["mode"]?[$0] as? String }, ["Mode", "How it works", "fast"])
    XCTAssertEqual(properties["mode"]?["enum"] as? [String], ["fast", "careful"])
    XCTAssertEqual(properties["days"]?["title"] as? String, "Keep (days)")
    XCTAssert(text.contains("\"Quick\"") && text.contains("\"null\"") && !text.contains("hunter2"))
    XCTAssertEqual(store("other.json").jsonSchema, text)
  }
}
