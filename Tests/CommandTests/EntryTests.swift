import TestSupport

@testable import KnobsDocument
@testable import KnobsPrograms

/// The entries of the catalogue, each with its sample.
final class EntryTests: MainLoopCase {
  private struct Sample: Decodable {
    let path: String
    /// Further paths at which the entry claims the text, and some at which it does not.
    let also: [String]
    let unclaimed: [String]
    let text: String
    let values: [String: String]
    /// Each is a key and its new value, or only a key that is removed.
    let refused: [[String]]
    let edits: [[String]]
    let result: String?
  }

  private let folderOfEntries = "Sources/KnobsPrograms/Catalogue"

  private var ids: [String] {
    Folders.names(in: projectPath(folderOfEntries)) { $0.hasSuffix(".toml") }.map { String($0.dropLast(5)) }
  }

  private func entry(_ id: String) throws -> Profile {
    let bytes = Array(try projectText("\(folderOfEntries)/\(id).toml").utf8)
    return try Profile(id: id, bytes: bytes, file: id, isShipped: true, in: .shipped)
  }

  private func isClaimed(_ name: String, holding text: String, by entry: Profile) -> Bool {
    let identity = FileIdentifier(.shipped).identity(of: path(name), realPath: path(name)) { Array(text.utf8) }
    return identity.format == entry.format && identity.profile?.id == (entry.isProgram ? entry.id : nil)
  }

  private func edit(_ words: [String], in file: String) -> Child {
    run([product("knobs-cli"), words.count == 1 ? "unset" : "set", "-f", file, "--"] + words)
  }

  func testTheBuiltInIndexIsThatOfTheParsedEntries() throws {
    let parsed = CatalogueIndex(of: try ids.map(entry))
    XCTAssertEqual(String(utf8: CatalogueIndex.shipped.bytes), String(utf8: parsed.bytes))
  }

  func testThePartsOfAnEntryHaveItsValues() throws {
    func values(_ bytes: [UInt8]) throws -> [String: ConfigValue] {
      let table = try XCTUnwrap(ConfigDocument(bytes: bytes, format: .toml).value.table)
      return Dictionary(uniqueKeysWithValues: table.map { ($0.key, $0.value) })
    }
    for id in ids {
      let bytes = Array(try projectText("\(folderOfEntries)/\(id).toml").utf8)
      let parts = EntryParts(bytes)
      XCTAssertEqual(
        try values(parts.rest).merging(values(parts.descriptions)) { _, _ in .null }, try values(bytes), id)
    }
  }

  func testTheSummaryOfAnEntryIsThatOfTheWhole() throws {
    for entry in try ids.map(entry) where entry.isProgram {
      XCTAssertEqual(
        String(describing: try XCTUnwrap(ProgramSummary(ofShipped: entry.id))), "\(ProgramSummary(of: entry))")
    }
  }

  func testFifteenProgramsHaveEightToFifteenCommonSettingsWithALineOfHelp() throws {
    let pages = try ids.map { ($0, try entry($0).descriptions.commonGroups.flatMap(\.rows)) }.filter { !$1.isEmpty }
    XCTAssertGreaterThanOrEqual(pages.count, 15)
    for (id, rows) in pages {
      XCTAssert((8...15).contains(rows.count), id)
      for (title, row) in rows { XCTAssert((5...72).contains(row.help.count), "\(id): \(title)") }
    }
  }

  func testEachEntryReadsAndEditsItsSample() throws {
    XCTAssertGreaterThan(ids.count, 50)
    for id in ids {
      let source = try projectText("\(folderOfEntries)/Samples/\(id).toml")
      let sample: Sample = try ConfigDecoder.decodeStrictly(
        ConfigDocument(bytes: Array(source.utf8), format: .toml).value)
      for name in [sample.path] + sample.also + sample.unclaimed {
        let isClaimed = isClaimed(name, holding: sample.text, by: try entry(id))
        XCTAssertEqual(isClaimed, !sample.unclaimed.contains(name), "\(id): \(name)")
      }
      XCTAssertNoThrow(try entry(id).descriptions, id)
      let file = try write(sample.text, to: "\(id)-sample/\(sample.path)")
      for (key, value) in sample.values {
        XCTAssertEqual(knobs("get", "-f", file, "--", key).output, value + "\n", "\(id): \(key)")
      }
      for words in sample.refused { XCTAssertEqual(edit(words, in: file).status, 1, "\(id): \(words)") }
      for words in sample.edits { XCTAssertEqual(edit(words, in: file).errors, "", "\(id): \(words)") }
      XCTAssertFalse(sample.edits.isEmpty && sample.refused.isEmpty, id)
      XCTAssertEqual(try String(contentsOfFile: file, encoding: .utf8), sample.result ?? sample.text, id)
    }
  }
}
