import KnobsStore
import TestSupport

/// How addresses, dates and durations are spelled in a file.
final class ValueTypeTests: MainLoopCase {
  private let moment = Date(timeIntervalSince1970: 296_638_320)

  func testADurationIsSavedAsPeopleWriteOne() throws {
    let spellings: [Duration: String] = [
      .seconds(10): "10s", .seconds(608_400): "7d1h", .seconds(5400): "1h30m", .milliseconds(250): "250ms",
      .seconds(-90): "-1m30s",
    ]
    for (duration, text) in spellings {
      try open("", as: Duration.zero).edit { $0 = duration }
      XCTAssertEqual(read(), "v = \"\(text)\"\n")
      XCTAssertEqual(try open(nil, as: Duration.zero).config.value.v, duration)
    }
  }

  func testAnAddressIsAString() throws {
    let store = try open("v = \"https://a.example/\"\n", as: URL(filePath: "/"))
    XCTAssertEqual(store.config.value.v.absoluteString, "https://a.example/")
    try store.edit { $0.append(path: "x") }
    XCTAssertEqual(read(), "v = \"https://a.example/x\"\n")
  }

  func testADateIsReadInEachFormatAndSavedAsRFC3339() throws {
    let files = [
      "a.toml": "v = 1979-05-27T07:32:00Z\n", "b.toml": "v = 1979-05-27 00:32:00-07:00\n",
      "c.json": "{\"v\": \"1979-05-27T07:32:00Z\"}\n", "d.yaml": "v: 1979-05-27T07:32:00Z\n",
    ]
    for (name, text) in files {
      let store = try open(text, as: Date.distantPast, named: name)
      XCTAssertEqual(store.config.value.v, moment, name)
      try store.edit { $0 += 0.5 }
      XCTAssert(read(name)?.contains("1979-05-27T07:32:00.5Z") == true, read(name) ?? "")
      XCTAssertNoThrow(try independentValue(of: name))
    }
  }

  func testNonsenseForEachCostsOneSettingAndSaysWhatIsWanted() throws {
    let problems = [
      try open("v = \"soon\"\n", as: Duration.zero).problems.value,
      try open("v = \"1979-02-30\"\n", as: moment).problems.value,
      try open("v = \"99999999999999999999999999999999999999999h\"\n", as: Duration.zero).problems.value,
    ]
    XCTAssertEqual(problems.map { $0.map(\.key) }, [["v"], ["v"], ["v"]])
    XCTAssert(problems[0].description.contains("45s"), problems[0].description)
  }

  private enum Key: String, Codable { case copy, paste }

  private struct Released: Codable, Equatable {
    var url = URL(filePath: "/")
    var date = Date(timeIntervalSince1970: 0)
    var duration = Duration.zero
    var set: Set<String> = []
    var byCase: [Key: Int] = [:]
    var byNumber: [Int: String] = [:]
  }

  func testWhatTheFirstReleaseWroteOpensAndCanBeEdited() throws {
    let fixtures = projectPath("Tests/Fixtures/1/")
    for name in ["values.toml", "values.json", "values.yaml"] {
      try FileManager.default.copyItem(atPath: fixtures + name, toPath: path(name))
      var expected = Released(
        url: try XCTUnwrap(URL(string: "https://a.example/x?y=1")), date: moment, duration: .milliseconds(1500),
        set: ["a", "b", "c"], byCase: [.copy: 1, .paste: 2], byNumber: [1: "one"])
      let store = ConfigStore(defaults: Released(), file: path(name))
      XCTAssertEqual(store.config.value, expected, name)
      XCTAssertEqual(store.problems.value, [], name)
      expected.url.append(path: "z")
      expected.date += 1
      expected.duration = .seconds(45)
      expected.set.remove("b")
      expected.byCase[.copy] = nil
      store.config <~ expected
      try store.flush()
      XCTAssertEqual(ConfigStore(defaults: Released(), file: path(name)).config.value, expected, name)
    }
  }
}
