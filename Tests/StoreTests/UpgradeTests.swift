import KnobsStore
import TestSupport

/// What one version of an app has saved, as another version reads it.
final class UpgradeTests: MainLoopCase {
  private struct Server: Codable, Equatable, HasDefaults {
    var host = ""
    var verify = true
  }

  private struct Bare: Codable, Equatable {
    var host = ""
    var verify = true
  }

  private enum Route<Payload: Codable & Equatable>: Codable, Equatable {
    case direct
    case via(Payload)
  }

  private struct Places<Item: Codable & Equatable>: Codable, Equatable {
    var list: [Item] = []
    var byName: [String: Item] = [:]
    var backup: Item?
    var route = Route<Item>.direct
  }

  private let oldServers = """
    list = [{ host = "a" }]
    byName.x = { host = "b" }
    backup = { host = "c" }
    route.via._0 = { host = "d" }

    """

  func testANewFieldHasItsDefaultWhereverItsStructIs() throws {
    let defaults = Places(list: [Server(host: "first", verify: false)])
    let store = ConfigStore(defaults: defaults, file: try write(oldServers))
    let expected = Places(
      list: [Server(host: "a")], byName: ["x": Server(host: "b")], backup: Server(host: "c"),
      route: .via(Server(host: "d")))
    XCTAssertEqual(store.config.value, expected)
    XCTAssertEqual(store.problems.value, [])
  }

  func testWithoutDefaultsNothingIsInventedAndNothingIsLost() throws {
    let store = ConfigStore(defaults: Places<Bare>(), file: try write(oldServers))
    XCTAssertEqual(store.config.value, Places())
    XCTAssertEqual(
      store.problems.value.compactMap(\.key),
      ["list[0].verify", "byName.x.verify", "backup.verify", "route.via._0.verify"])
    store.config.list <~ [Bare(host: "new")]
    try store.flush()
    XCTAssert(read()?.hasPrefix("list = [{ host = \"a\" }, {") == true)
  }

  func testTheAuthorIsToldOfEachTypeThatNeedsDefaults() {
    func told(_ value: some Codable & Equatable) -> [String] {
      ConfigStore(inMemory: One(v: value)).problems.value.map { String($0.cause.text.prefix { $0 != ";" }) }
    }
    for errors in [told([Bare]()), told([String: [Bare]]()), told(Bare?.none), told(Route<Bare>.direct)] {
      XCTAssertEqual(errors, ["conform Bare to HasDefaults"])
    }
    XCTAssertEqual(
      [told(Places<Server>()), told(Bare()), told([URL]()), told([UUID]()), told([Decimal]())].joined().count, 0)
  }

  private struct Rule: Codable, Equatable {
    enum Action: String, Codable { case delete, move }
    var name = "New"
    var action = Action.delete
    var days = 30
    var then: Action?
  }

  func testAnItemWithAValueFromALaterVersionIsWithheldAndKept() throws {
    for bad in ["action = \"star\"", "then = \"star\"", "days = 0", "days = \"all\""] {
      let text = "[[v]]\nname = \"a\"\n\(bad)\n\n[[v]]\nname = \"b\"\n"
      let store = ConfigStore(defaults: One(v: [Rule]()), file: try write(text)) {
        Page("") {
          Group { ItemsRow("", \.v, new: Rule(), title: \.name) { Group { NumberRow("", \.days, in: 1...99) } } }
        }
      }
      XCTAssertEqual(store.config.value.v, [Rule(name: "b")], bad)
      XCTAssertEqual(store.problems.value.map(\.key), ["v[0]." + bad.prefix { $0 != " " }])
      if bad.contains("star") { XCTAssert(store.problems.value.description.contains(#"Use one of "delete", "move""#)) }
      try store.edit { $0[0].days = 5 }
      XCTAssertEqual(read(), text + "days = 5\n")
    }
  }

  private enum Tagged: Codable, Equatable {
    case local(path: String)
    case remote(host: String)

    private enum Kind: String, Codable { case local, remote }
    private enum Key: CodingKey { case type, path, host }

    init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: Key.self)
      let isLocal = try fields.decode(Kind.self, forKey: .type) == .local
      self =
        try isLocal
        ? .local(path: fields.decode(String.self, forKey: .path))
        : .remote(host: fields.decode(String.self, forKey: .host))
    }

    func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: Key.self)
      try fields.encode(self.isLocal ? Kind.local : .remote, forKey: .type)
      switch self {
      case .local(let path): try fields.encode(path, forKey: .path)
      case .remote(let host): try fields.encode(host, forKey: .host)
      }
    }

    private var isLocal: Bool { if case .local = self { true } else { false } }
  }

  func testALaterCaseOfATaggedEnumLendsNoValueToTheDefaultCase() throws {
    let store = try open("[v]\ntype = \"cloud\"\npath = \"bucket\"\n", as: Tagged.local(path: "/"))
    XCTAssertEqual(store.config.value.v, .local(path: "/"))
    XCTAssertEqual(store.problems.value.map(\.key), ["v.type"])
    try open("", as: Tagged.local(path: "/")).edit { $0 = .remote(host: "h") }
    XCTAssertEqual(read(), "[v]\ntype = \"remote\"\nhost = \"h\"\n")
  }

  private struct Sized: Codable, Equatable {
    var version = 2
    var size = 5000
    var name = ""

    init() {}

    init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      size = try fields.decode(Int.self, forKey: .size)
      name = try fields.decodeIfPresent(String.self, forKey: .name) ?? ""
      if try fields.decodeIfPresent(Int.self, forKey: .version) ?? 1 < 2 { size *= 1000 }
    }
  }

  func testAMigrationRunsOnceAndNeverOnADefault() throws {
    let sizes = [
      "version = 1\nsize = 3\n": 3000, "size = 3\n": 3000, "version = 2\nsize = 3\n": 3, "version = 1\n": 5000,
      "name = \"n\"\n": 5000, "": 5000,
    ]
    for (text, size) in sizes {
      let store = ConfigStore(defaults: Sized(), file: try write(text))
      XCTAssertEqual(store.config.value.size, size, text)
      store.config.size <~ 7000
      try store.flush()
      XCTAssertEqual(store.config.value.size, 7000, text)
      let json = try JSONDecoder().decode(Sized.self, from: Data(independentValue().utf8))
      XCTAssertEqual(json, store.config.value, text)
      store.core.undo()
      XCTAssertEqual(store.config.value.size, size, text)
      try store.flush()
    }
  }

  func testAMigratedValueIsWrittenWhenAnotherChanges() throws {
    let store = ConfigStore(defaults: Sized(), file: try write("version = 1\nsize = 3 # mine\n"))
    store.config.name <~ "n"
    try store.flush()
    XCTAssertEqual(read(), "version = 2\nsize = 3000 # mine\nname = \"n\"\n")
  }

  func testTheFirstVersionSavesItsNumberForTheSecondToGoBy() throws {
    struct First: Codable, Equatable {
      var version = 1
      var size = 5
    }
    let store = ConfigStore(defaults: First(), file: path("config.toml"))
    store.config.size <~ 3
    try store.flush()
    XCTAssertEqual(read(), "version = 1\nsize = 3\n")
  }

  private struct Renamed: Codable, Equatable {
    var timeout = 10
    var limit: Int? = 5
    var title = "t"
    var peers: [Server] = []
    var isSecure = true
    var port = 443

    private enum OldKeys: CodingKey { case wait, most, caption }

    init() {}

    init(from decoder: any Decoder) throws {
      let (new, old) = (try decoder.container(keyedBy: CodingKeys.self), try decoder.container(keyedBy: OldKeys.self))
      timeout =
        try new.decodeIfPresent(Int.self, forKey: .timeout) ?? old.decodeIfPresent(Int.self, forKey: .wait) ?? 10
      limit = try new.decodeIfPresent(Int.self, forKey: .limit) ?? old.decodeIfPresent(Int.self, forKey: .most)
      title = try (try? new.decode(String.self, forKey: .title)) ?? old.decode(String.self, forKey: .caption)
      do {
        peers = try new.decode([Server].self, forKey: .peers)
      } catch DecodingError.typeMismatch {
        peers = try new.decode([String].self, forKey: .peers).map { Server(host: $0) }
      }
      port = try new.decode(Int.self, forKey: .port)
      isSecure = try new.decodeIfPresent(Bool.self, forKey: .isSecure) ?? (port == 443)
    }
  }

  func testAnInitializersFallbacksAreReachedAndBeatASystemFile() throws {
    try write("timeout = 99\n", to: "system.toml")
    func open() -> ConfigStore<Renamed> {
      ConfigStore(defaults: Renamed(), file: path("config.toml"), systemFiles: [path("system.toml")])
    }
    try write("port = 443\n")
    var expected = Renamed()
    expected.timeout = 99
    XCTAssertEqual(open().config.value, expected)

    try write("wait = 10\nmost = 7\ncaption = \"c\"\npeers = [\"a\"]\nport = 80\n")
    (expected.timeout, expected.limit, expected.title) = (10, 7, "c")
    (expected.peers, expected.isSecure, expected.port) = ([Server(host: "a")], false, 80)
    let store = open()
    XCTAssertEqual(store.config.value, expected)
    XCTAssertEqual(store.problems.value, [])
    XCTAssert(store.isSet(\.timeout))

    let changes: [(inout Renamed) -> Void] = [
      { $0.limit = nil }, { $0.port = 443 }, { $0.peers.append(Server(host: "b")) },
    ]
    for change in changes {
      change(&expected)
      store.config <~ expected
      try store.flush()
      XCTAssertEqual([store.config.value, open().config.value], [expected, expected])
    }
    store.reset(\.timeout)
    XCTAssertEqual(store.config.value.timeout, 99)
    try store.flush()
  }

  func testAValueThatAnInitializerMakesOfAFormerKeyIsHeldToItsRange() throws {
    let store = ConfigStore(defaults: Renamed(), file: try write("wait = 500\n")) {
      Page("") { Group { NumberRow("", \.timeout, in: 1...100) } }
    }
    XCTAssertEqual(store.config.value.timeout, 10)
    XCTAssertEqual(store.problems.value.map(\.key), ["timeout"])
    store.config.timeout <~ 20
    XCTAssertEqual([store.config.value.timeout, store.problems.value.count], [20, 0])
  }

  func testNilUnderAFormerKeyStaysNil() throws {
    let store = ConfigStore(defaults: One(v: Duration?.some(.seconds(9))), file: try write("days = \"@null\"\n")) {
      Page("") { Group { DurationRow("", \.v).formerly("days") { (old: Int) in Duration.seconds(old * 86_400) } } }
    }
    XCTAssertNil(store.config.value.v)
    XCTAssertEqual(store.problems.value, [])
  }

  func testAFormerKeyIsConvertedAndOneThatCannotBeIsAProblem() throws {
    func open(_ text: String) throws -> ConfigStore<One<Int>> {
      ConfigStore(defaults: One(v: 1), file: try write(text)) {
        Page("") { Group { NumberRow("Size", \.v).formerly("kilobytes") { (old: Int) in old * 1000 } } }
      }
    }
    let store = try open("kilobytes = 7 # mine\n")
    XCTAssertEqual(store.config.value.v, 7000)
    try store.edit { $0 = 7 }
    XCTAssertEqual(read(), "v = 7 # mine\n")
    for bad in ["\"big\"", "\(Int.max)"] {
      let store = try open("kilobytes = \(bad)\n")
      XCTAssertEqual(store.config.value.v, 1)
      XCTAssertEqual(store.problems.value.map(\.key), ["kilobytes"])
    }
  }
}
