import KnobsDescription
import KnobsDocument
import KnobsSchema
import TestSupport

@testable import KnobsForm

/// The rules of a setting are functions of values: these tests have no file, store or window.
final class PureRuleTests: MainLoopCase {
  private func described(_ path: String, in text: String, _ format: ConfigFormat, schema: String? = nil) throws
    -> DescribedValue
  {
    let document = try ConfigDocument(bytes: Array(text.utf8), format: format)
    let sources: [any DescriptionSource] =
      (schema.map { [SchemaDescriptionSource(library($0))] } ?? []) + [GuessDescriptionSource()]
    let file = DescribedFile(document, masker: SecretMasker(format: format, isSecret: nil))
    return .at(
      key(path), of: DescriptionContext(sources: DescriptionSources(sources), file: file, values: document.value))
  }

  func testATruthValueIsSpelledInTheFilesOwnWords() throws {
    let input = ValueEditBuilder(target: try described("a", in: "a = On\n", .ini))
    XCTAssertEqual(input.edits(storing: .bool(false)), [.set(key("a"), .string("Off"))])
  }

  func testAnEditToADefaultListWritesTheWholeList() throws {
    let schema = #"{"properties": {"l": {"type": "array", "items": {"type": "integer"}, "default": [1, 2]}}}"#
    let item = try described("l[1]", in: "", .toml, schema: schema)
    XCTAssertEqual(ValueEditBuilder(target: item).edits(storing: json("5")), [.set(key("l"), json("[1, 5]"))])
    XCTAssertEqual(FileSettingStatus(value: item).origin, .byDefault)
    XCTAssertEqual(
      FileSettingStatus(value: item).availableActions.intersection([.moveUp, .moveDown, .duplicate]), [.moveUp])
  }

  func testANewItemStartsWithAChoiceThatIsNotTaken() throws {
    let schema = #"{"properties": {"l": {"type": "array", "items": {"enum": ["a", "b"]}}}}"#
    XCTAssertEqual(
      InitialValue(target: try described("l[1]", in: "l = ['a']", .toml, schema: schema)).whenAdded, .string("b"))
  }

  func testAKeyIsResolvedInOnePlace() throws {
    let ini = KeyResolver(
      try ConfigDocument(bytes: Array("pad=1\n[main]\nfont=a\n".utf8), format: .ini), topSection: "main")
    XCTAssertEqual(
      try ["font", "main.pad", "new"].map { try ini.resolve(key($0)) }, ["main.font", "pad", "main.new"].map(key))
    let dotted = KeyResolver(try ConfigDocument(bytes: Array(#"{"a.b": 1}"#.utf8), format: .json))
    XCTAssertEqual(try dotted.resolve(toSet: key("a.c"), isTable: false) { _ in false }, key(#""a.c""#))
    XCTAssertEqual(try dotted.resolve(toSet: key("a.c"), isTable: false) { _ in true }, key("a.c"))
  }
}
