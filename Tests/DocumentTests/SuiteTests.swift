import KnobsDocument
import TestSupport

/// The public conformance suites.
final class SuiteTests: XCTestCase {
  private func load(_ path: String, _ format: ConfigFormat) throws -> ConfigValue {
    try ConfigDocument(bytes: Corpus.bytes(path), format: format).value
  }

  /// Whether a value is what toml-test describes with `{"type": …, "value": …}`.
  private func matches(_ value: ConfigValue, tagged expected: ConfigValue) -> Bool {
    if let items = value.list { return items.elementsEqual(expected.list ?? [.null], by: matches) }
    if let table = value.table {
      return table.count == expected.table?.count
        && table.allSatisfy { matches($0.value, tagged: expected[.key($0.key)] ?? .null) }
    }
    guard let type = expected[.key("type")]?.string, let text = expected[.key("value")]?.string else { return false }
    switch value {
    case .number(let number) where !number.isInteger:
      return type == "float" && (number.double == Double(text) || (number.double.isNaN && text.hasSuffix("nan")))
    case .date(let written):
      func canonical(_ date: String) -> String {
        date.uppercased().replacing(" ", with: "T").replacing(/(^|T)(\d\d:\d\d)(?!:)/) { "\($0.1)\($0.2):00" }
          .replacing(/(\.\d*?)0+(?!\d)/) { $0.1 }
      }
      return (type.hasPrefix("date") || type.hasPrefix("time")) && canonical(written) == canonical(text)
    default:
      return type == (value.string != nil ? "string" : value.bool != nil ? "bool" : "integer")
        && value.plainText.hasSameBytes(as: text)
    }
  }

  func testTOMLSuite() throws {
    let folder = try Corpus.folder("toml-test")
    let names = try String(contentsOfFile: folder + "/files-toml-1.1.0", encoding: .utf8).split(separator: "\n").filter
    { $0.hasSuffix(".toml") }
    XCTAssertGreaterThan(names.count, 600)
    for name in names {
      let value = try? load("\(folder)/\(name)", .toml)
      if name.hasPrefix("invalid") {
        XCTAssertNil(value, String(name))
      } else {
        let expected = try load("\(folder)/\(name.dropLast(4))json", .json)
        XCTAssert(value.map { matches($0, tagged: expected) } == true, "\(name): \(value ?? .null)")
      }
    }
    print(
      "toml-test: \(names.count { $0.hasPrefix("valid") }) valid and \(names.count { $0.hasPrefix("invalid") }) invalid cases"
    )
  }

  /// Cases that libyaml reads otherwise than the suite, and why.
  private let exceptions: [String: String] = [
    "652Z": "in flow style it takes the ? of ?foo for an explicit key",
    "HM87/01": "in flow style it takes the ? of ?x for an explicit key",
    "JEF9/02": "it adds no line end to a block scalar whose last line has none",
    "L24T/01": "it adds no line end to a block scalar whose last line has none",
    "Y2GN": "it ends an anchor's name at a colon",
  ]

  func testYAMLSuite() throws {
    func loosened(_ value: ConfigValue) -> ConfigValue {
      if let table = value.table { return .table(ConfigTable(table.map { ($0.key, loosened($0.value)) })) }
      return value.list.map { .list($0.map(loosened)) } ?? value.number.map { .number($0.asFloat) } ?? value
    }
    var (accepted, compared) = (0, 0)
    for path in try Corpus.files(in: "yaml-test-suite") where path.hasSuffix("/in.yaml") {
      let folder = path.dropLast("/in.yaml".count)
      guard (try? load(path, .yaml)) != nil, !FileManager.default.fileExists(atPath: folder + "/error") else {
        continue
      }
      // The suite's JSON leaves tags out.
      let value = try load(path, .yaml(showingTags: false))
      accepted += 1
      guard let json = try? String(contentsOfFile: folder + "/in.json", encoding: .utf8) else { continue }
      // The file is a stream of values. Each starts on a line that is neither indented nor a closing bracket.
      let lines = json.split(separator: "\n").enumerated().map {
        ($0 > 0 && !" ]}".contains($1.prefix(1)) ? "," : "") + $1
      }
      let documents = try XCTUnwrap(ConfigValue(json: "[" + lines.joined() + "]").list)
      let expected = documents.count > 1 ? .list(documents) : documents.first ?? .emptyTable
      let name = folder.components(separatedBy: "yaml-test-suite/")[1]
      XCTAssertEqual(
        loosened(value) == loosened(expected), exceptions[name] == nil, "\(name): \(value) for \(expected)")
      compared += 1
    }
    XCTAssertGreaterThanOrEqual(accepted, 257, "libyaml accepts that many")
    print("yaml-test-suite: \(accepted) valid cases accepted, \(compared) compared")
  }

  func testFootsDefaultsAreKnown() throws {
    let foot = try ConfigDocument(bytes: Corpus.bytes(Corpus.folder("real/ini/foot.ini")), format: .ini)
    XCTAssertGreaterThanOrEqual(foot.commentedDefaults.count, 147)
  }
}
