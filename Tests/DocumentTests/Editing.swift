import KnobsDocument
import XCTest

func key(_ text: String) -> ConfigPath { (try? ConfigPath(parsing: text)) ?? .root }
func table(_ entries: KeyValuePairs<String, ConfigValue>) -> ConfigValue {
  .table(ConfigTable(entries.map { ($0, $1) }))
}
func set(_ path: String, _ value: ConfigValue) -> ConfigEdit { .set(key(path), value) }
func set(_ path: String, _ number: Int) -> ConfigEdit { set(path, .integer(number)) }
func set(_ path: String, _ text: String) -> ConfigEdit { set(path, .string(text)) }
func unset(_ path: String) -> ConfigEdit { .remove(key(path)) }

extension ConfigFormat {
  func document(_ text: String) throws -> ConfigDocument { try ConfigDocument(bytes: Array(text.utf8), format: self) }

  func expect(
    _ text: String, _ edits: ConfigEdit..., gives expected: String, file: StaticString = #filePath, line: UInt = #line
  ) {
    do {
      var document = try document(text)
      for edit in edits { try document.apply(edit) }
      XCTAssertEqual(
        String(decoding: document.bytes, as: UTF8.self).debugDescription, expected.debugDescription, file: file,
        line: line)
    } catch {
      XCTFail("\(error)", file: file, line: line)
    }
  }

  /// The reason why the text, or else the edit to it, is refused.
  func refusal(_ text: String, _ edits: ConfigEdit...) -> String {
    do {
      var document = try document(text)
      for edit in edits { try document.apply(edit) }
      return "accepted"
    } catch {
      return "\(error)"
    }
  }
}

extension ConfigValue {
  /// This value and all inside it, each with its path.
  func everything(at path: ConfigPath = .root) -> [(ConfigPath, ConfigValue)] {
    let steps = table?.keys.map { ConfigPath.Step.key($0) } ?? list?.indices.map { .index($0) } ?? []
    return [(path, self)] + steps.flatMap { self[$0]?.everything(at: path.appending($0)) ?? [] }
  }
}
