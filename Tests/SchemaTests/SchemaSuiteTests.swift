import KnobsDocument
import KnobsSchema
import TestSupport

/// The JSON Schema Test Suite.
final class SchemaSuiteTests: XCTestCase {
  private func load(_ path: String) throws -> ConfigValue {
    try ConfigDocument(bytes: Corpus.bytes(path), format: .json).value
  }

  /// Returns the groups in which a case fails, as "file: group".
  private func failures(in draft: String, metaschema: String) throws -> Set<String> {
    let remotes = try Corpus.folder("json-schema-suite/remotes")
    var (failed, passed, count): (Set<String>, Int, Int) = ([], 0, 0)
    for file in try Corpus.files(in: "json-schema-suite/tests/" + draft) {
      for group in try load(file).list ?? [] {
        var schema = try XCTUnwrap(group[.key("schema")])
        if schema.table != nil, schema[.key("$schema")] == nil {
          try schema.apply(.set(ConfigPath([.key("$schema")]), .string(metaschema)))
        }
        let library = SchemaLibrary(schema, at: "file:///suite.json") {
          try? self.load($0.replacing("http://localhost:1234", with: remotes))
        }
        for test in group[.key("tests")]?.list ?? [] {
          let report = SchemaValidator.check(try XCTUnwrap(test[.key("data")]), in: library)
          count += 1
          if report.violations.isEmpty == test[.key("valid")]?.bool {
            passed += 1
          } else {
            failed.insert("\(file.split(separator: "/").last ?? ""): \(group[.key("description")]?.plainText ?? "")")
          }
        }
      }
    }
    print("\(draft): \(passed) of \(count) cases")
    return failed
  }

  func testDraft7PassesButForCasesThatNeedAMetaschema() throws {
    let failed = try failures(in: "draft7", metaschema: "http://json-schema.org/draft-07/schema#")
    XCTAssertEqual(
      failed,
      ["definitions.json: validate definition against metaschema", "ref.json: remote ref, containing refs itself"])
  }

  func testDraft2020PassesButForCasesThatNeedAMetaschema() throws {
    let failed = try failures(in: "draft2020-12", metaschema: "https://json-schema.org/draft/2020-12/schema")
    XCTAssertEqual(
      failed,
      [
        "defs.json: validate definition against metaschema", "ref.json: remote ref, containing refs itself",
        "vocabulary.json: schema that uses custom metaschema with with no validation vocabulary",
      ])
  }
}
