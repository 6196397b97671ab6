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

  /// The offset of a line and a column that counts characters.
  private func offset(of place: SourceLocation, in bytes: [UInt8], lineStarts: [Int]) -> Int {
    let starts = (lineStarts[place.line - 1]...bytes.count).lazy.filter {
      $0 == bytes.count || bytes[$0] & 0xC0 != 0x80
    }
    return starts.dropFirst(place.column - 1).first { _ in true } ?? bytes.count
  }

  private func spellings(of value: ConfigValue) -> [Substring] {
    guard let text = value.string else {
      return value.bool == nil ? ["77123", "77123.0", "0o226503", "0x12d43"] : [value.plainText[...]]
    }
    let quotes = ["", "\"", "'", "\"\"\"", "'''"]
    return quotes.map { "\($0)\(text)\($0)" } + quotes.suffix(2).map { "\($0)\n\(text)\($0)" }
  }

  func testSettingAScalarChangesOnlyItsOwnBytes() throws {
    var count = 0
    try forEachFile { name, original in
      let before = original.bytes
      let lineStarts = [before.first == 0xEF ? 3 : 0] + before.indices.filter { before[$0] == 10 }.map { $0 + 1 }
      for (path, old) in original.value.everything() where old.isScalar {
        let isNumber = old.number != nil && !original.format.traits.isTextual
        let new: ConfigValue = old.bool.map { .bool(!$0) } ?? (isNumber ? .integer(77_123) : .string("zq9"))
        var document = original
        XCTAssertNoThrow(try document.apply(.set(path, new)), "\(name): \(path)")

        let start = offset(of: original.location(of: path), in: before, lineStarts: lineStarts)
        let end = Token(bytes: before, start: start, format: original.format).end(of: old)
        let after = document.bytes
        let (head, tail) = (before[..<start], before[end...])
        let middle = String(decoding: after.dropFirst(head.count).dropLast(tail.count), as: UTF8.self)
        // A key that had no value gains what stands between a key and its value.
        let spelling = middle.drop { start == end && " =".contains($0) }

        XCTAssert(
          after.prefix(head.count).hasSameBytes(as: head) && after.suffix(tail.count).hasSameBytes(as: tail)
            && spellings(of: new).contains(spelling.replacing("\r\n", with: "\n")),
          "\(name): \(path) became \(middle.prefix(80).debugDescription)")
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
          "\(name): \(added)\n\(Masker(format: document.format, isSecret: nil).diff(from: original.bytes, to: document.bytes, name: ""))"
        )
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
