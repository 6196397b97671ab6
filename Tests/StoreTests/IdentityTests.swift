import KnobsStore
import TestSupport

/// Which item is which, through writes, launches and undo.
final class IdentityTests: MainLoopCase {
  private struct Plain: Codable, Equatable, HasDefaults {
    var name = ""
    var port = 993
    var seen = 0
  }

  private struct Account: Codable, Equatable, Identifiable, HasDefaults {
    var id = UUID()
    var name = ""
    var seen = 0
  }

  private let alice = "[[v]]\nname = \"Alice\"\nport = 993\ntoken = \"x\"\n"

  func testAnItemThatTakesAnothersPlaceInheritsNothing() throws {
    for others in ["", "[[v]]\nname = \"Carol\"\n"] {
      try open(alice + others, as: [Plain]()).edit {
        $0.removeFirst()
        $0.append(Plain(name: "Bob"))
      }
      XCTAssertEqual(read()?.contains("token"), false)
    }
    try open("[[v]]\nid = \"\(UUID())\"\nname = \"a\"\nlater = 1\n", as: [Account]()).edit { $0 = [Account(name: "a")] }
    XCTAssertEqual(read()?.contains("later"), false)
  }

  func testAnItemThatIsEditedKeepsItsUnknownKeys() throws {
    let store = try open(alice, as: [Plain]())
    store.config.v[0] <~ Plain(name: "Al", port: 1, seen: 2)
    transaction {
      store.config.v[0].name <~ "A"
      store.config.v[0].port <~ 2
      store.config.v.value.insert(Plain(name: "Bob"), at: 0)
    }
    try store.flush()
    XCTAssertEqual(
      try independentValue(), #"{"v":[{"name":"Bob","port":993,"seen":0},{"name":"A","port":2,"seen":2,"token":"x"}]}"#)

    try open("[[v]]\nid = \"\(UUID())\"\nname = \"a\"\ntoken = 1\n", as: [Account]()).edit {
      $0 = [Account(name: "a"), Account(id: $0[0].id, name: "b", seen: 1)]
    }
    XCTAssert(try independentValue().hasSuffix(#""name":"b","seen":1,"token":1}]}"#))
  }

  func testItemsWithoutAnIDEachKeepOneOfTheirOwn() throws {
    let twice = UUID()
    let text = ["", "", "id = \"\(twice)\"\n", "id = \"\(twice)\"\n"].map { "[[v]]\nname = \"a\"\n" + $0 }.joined()
    let store = try open(text, as: [Account]())
    let ids = store.config.value.v.map(\.id)
    XCTAssertEqual([Set(ids).count, ids.firstIndex(of: twice)], [4, 2])
    XCTAssertFalse(store.core.state.value.canUndo)
    try store.flush()
    let renamed = try XCTUnwrap(read()).replacing("\"a\"", with: "\"b\"")
    XCTAssertEqual(try open(renamed, as: [Account]()).config.value.v.map(\.id), ids)
  }

  func testIDsAreTheSameAtEachLaunchWhereTheFileCannotBeWritten() throws {
    let text = "[[v]]\nname = \"a\"\n[[v]]\nname = \"a\"\n"
    chmod(try write(text), 0o444)
    let stores = try [1, 2].map { _ in try open(nil, as: [Account]()) }
    XCTAssertEqual(stores[0].config.value, stores[1].config.value)
    XCTAssertNoThrow(try stores[0].flush())
    XCTAssertEqual(read(), text)
  }

  func testAnItemOfASystemFileKeepsItsIDWhenItsOtherFieldsChange() throws {
    let ids = try [1, 2].map { seen in
      let system = try write("[[v]]\nname = \"Company\"\nseen = \(seen)\n", to: "system.toml")
      return ConfigStore(defaults: One(v: [Account]()), file: path("config.toml"), systemFiles: [system]).config.value.v
        .map(\.id)
    }
    XCTAssertEqual(ids[0], ids[1])
    XCTAssertEqual(ids[0].count, 1)
  }

  func testANewItemDoesNotGetTheNumberOfOneThatIsWithheld() throws {
    struct Numbered: Codable, Equatable, Identifiable, HasDefaults {
      var id = 1
      var port = 0
    }
    let store = try open("v = [{ id = 1 }, { id = 2, port = \"later\" }]\n", as: [Numbered]())
    try store.edit { $0.append(Numbered(id: 2)) }
    XCTAssertEqual(store.config.value.v.map(\.id), [1, 3])
    XCTAssertEqual(try independentValue(), #"{"v":[{"id":1},{"id":2,"port":"later"},{"id":3,"port":0}]}"#)
  }

  func testAnIDThatIsNeverDecodedLastsForTheRun() throws {
    struct Tab: Codable, Equatable, Identifiable, HasDefaults {
      let id = UUID()
      var name = ""

      enum CodingKeys: CodingKey { case id, name }

      init() {}
      init(from decoder: any Decoder) throws {
        name = try decoder.container(keyedBy: CodingKeys.self).decode(String.self, forKey: .name)
      }
    }
    let store = try open("v = [{ name = \"a\" }]\n", as: [Tab]())
    let tabs = store.config.value.v + [Tab()]
    try store.edit { $0 = tabs }
    XCTAssertEqual(store.config.value.v, tabs)
    XCTAssertEqual(read()?.contains("id"), false)
  }

  func testACopyThatCodeAppendsGetsItsOwnID() throws {
    let store = try open("", as: [Account]())
    let first = Account(name: "a")
    try store.edit { $0 = [first, first] }
    XCTAssertEqual(store.config.value.v.map { $0.id == first.id }, [true, false])
    XCTAssertEqual(try open(nil, as: [Account]()).config.value, store.config.value)
  }

  func testUndoGoesByItemAndFieldWhateverTheAppWroteMeanwhile() throws {
    let steps: [(inout [Plain]) -> Void] = [
      { $0.remove(at: 0) }, { $0.append(Plain(name: "New")) }, { $0[1].port = 1 }, { $0[1].name = "B" },
      { $0.swapAt(0, 1) }, { $0 = [] },
    ]
    for step in steps {
      let store = try open(alice + "# about Bob\n[[v]]\nname = \"Bob\"\n", as: [Plain]())
      try store.edit(step)
      let left = store.config.value.v.map { $0.name == "B" ? "Bob" : $0.name }
      store.withoutUndo {
        for index in left.indices { store.config.v[index].seen <~ 5 }
        store.config.v.value.append(Plain(name: "App"))
      }
      store.core.undo()
      try store.flush()
      let expected = ["Alice", "Bob"].map { Plain(name: $0, seen: left.contains($0) ? 5 : 0) } + [Plain(name: "App")]
      XCTAssertEqual(store.config.value.v, expected)
      XCTAssert(try independentValue().hasPrefix(#"{"v":[{"name":"Alice""#) && read()?.contains("token") == true)
    }
  }

  func testUndoOfTheFirstChangeToADefaultListKeepsItsItems() throws {
    let store = try open("", as: [Plain(name: "Default")])
    try store.edit { $0.append(Plain(name: "Mine")) }
    store.withoutUndo { store.config.v[0].seen <~ 1 }
    store.core.undo()
    XCTAssertEqual(store.config.value.v, [Plain(name: "Default", seen: 1)])
  }

  func testUndoDoesNotBreakARule() throws {
    let store = ConfigStore(inMemory: Plain(port: 10)) {
      Page("") { Group { NumberRow("", \.seen).validated { if $0.seen > $0.port { throw InvalidValue("") } } } }
    }
    store.config.port <~ 20
    store.withoutUndo { store.config.seen <~ 15 }
    store.core.undo()
    XCTAssertEqual(store.config.value, Plain(port: 20, seen: 15))
  }

  func testAnOutsideChangeToAnotherItemIsMerged() throws {
    let store = try open(alice, as: [Plain]())
    store.config.v.value.append(Plain(name: "Mine"))
    try write("[[v]]\nname = \"Theirs\"\n" + alice)
    try store.flush()
    XCTAssertEqual(store.config.value.v.map(\.name), ["Theirs", "Alice", "Mine"])
  }
}
