import KnobsDocument
import TestSupport

/// Every scalar and every table of real config files, also with CRLF line ends and with a byte-order mark.
final class RealFileTests: XCTestCase {
  private func forEachFile(_ body: (String, ConfigDocument) throws -> Void) throws {
    let paths = try Corpus.files(in: "real").filter { $0.contains(/real\/(toml|jsonc?|yaml|ini)\//) }
    XCTAssertEqual(paths.count, 65)
    for path in paths {
      let bytes = try Corpus.bytes(path)
      let format = try XCTUnwrap(ConfigFormat(path: path) ?? ConfigFormat(content: bytes), path)
      XCTAssert(
        format.traits.isTextual ? path.contains("/real/ini/") : path.contains("/real/\(format)"),
        "\(path) is taken for \(format)")
      let original = try ConfigDocument(bytes: bytes, format: format)
      let crlf = bytes.filter { $0 != 13 }.flatMap { $0 == 10 ? [13, 10] : [$0] }
      for (kind, copy) in [("as it is", bytes), ("CRLF", crlf), ("BOM", [0xEF, 0xBB, 0xBF] + bytes)] {
        let document = try ConfigDocument(bytes: copy, format: format)
        XCTAssert(document.value == original.value, "\(path), \(kind)")
        try body("\(path), \(kind)", document)
      }
    }
  }

  private func largest(upTo limit: Int, where holds: (Int) -> Bool) -> Int {
    var (low, high) = (0, limit)
    while low < high {
      let middle = (low + high + 1) / 2
      if holds(middle) { low = middle } else { high = middle - 1 }
    }
    return low
  }

  func testSettingAScalarChangesOnlyItsOwnBytes() throws {
    var count = 0
    try forEachFile { name, original in
      let before = original.bytes
      let lines = [0] + before.indices.filter { before[$0] == 10 }.map { $0 + 1 }
      for (path, old) in original.value.everything() where old.isScalar {
        let new: ConfigValue =
          old.bool.map { .bool(!$0) }
          ?? (old.number == nil || original.format.traits.isTextual ? .string("zq9") : .integer(77_123))
        var document = original
        XCTAssertNoThrow(try document.apply(.set(path, new)), "\(name): \(path)")
        XCTAssert(document.value[path] != old, "\(name): \(path)")
        // What is gone must be no more than a spelling of the old value, and what came no more than one of the new.
        let after = document.bytes
        let shorter = min(before.count, after.count)
        let head = largest(upTo: shorter) { before.prefix($0).hasSameBytes(as: after.prefix($0)) }
        let tail = largest(upTo: shorter - head) { before.suffix($0).hasSameBytes(as: after.suffix($0)) }
        let (gone, came) = (before[head..<before.count - tail], after[head..<after.count - tail])
        let lineEnds = gone.count { $0 == 10 }
        let (start, place) = (
          original.location(of: path).line, largest(upTo: lines.count - 1) { lines[$0] <= head } + 1
        )
        XCTAssert(
          lineEnds > 0 || old.plainText.contains("\n") || gone.count <= old.plainText.utf8.count * 6 + 4,
          "\(name): \(path)")
        XCTAssert(came.count <= 24 && (start...start + 1).contains(place), "\(name): \(path)")
        XCTAssertEqual(String(decoding: came, as: UTF8.self).filter("#;/".contains), "", "\(name): \(path)")
        count += 1
      }
    }
    print("real files: \(count / 3) scalars, each in three copies")
  }

  func testKeyAddedToATableAndRemovedGivesTheOriginalBytes() throws {
    var count = 0
    try forEachFile { name, original in
      for (path, value) in original.value.everything() where value.table != nil {
        let added = path.appending(.key("zq9"))
        // Where every key needs a section, what can be added at the top is a section.
        let needsSection = path.isRoot && [.git, .keyfile, .systemd].contains(original.format)
        var document = original
        XCTAssertNoThrow(
          try document.apply(.set(added, needsSection ? table(["k": .string("v")]) : .string("v"))), "\(name): \(added)"
        )
        XCTAssertNotNil(document.value[added], "\(name): \(added)")
        XCTAssertNoThrow(try document.apply(.remove(added)), "\(name): \(added)")
        XCTAssert(
          document.bytes == original.bytes,
          "\(name): \(added)\n\(UnifiedDiff(from: original.plainText, to: document.plainText, name: ""))")
        count += 1
      }
    }
    print("real files: \(count / 3) tables, each in three copies")
  }

  func testFootsDefaultsAreKnown() throws {
    let foot = try ConfigDocument(bytes: Corpus.bytes(Corpus.folder("real/ini/foot.ini")), format: .ini)
    XCTAssertGreaterThanOrEqual(foot.commentedDefaults.count, 147)
  }
}

extension ArraySlice<UInt8> {
  fileprivate func hasSameBytes(as other: Self) -> Bool {
    withUnsafeBytes { Data($0) } == other.withUnsafeBytes { Data($0) }
  }
}
