import KnobsDocument
import KnobsStore

struct Failure: Error, CustomStringConvertible {
  let description: String
}

func expect(_ condition: Bool, _ message: @autoclosure () -> String) throws {
  if !condition { throw Failure(description: message()) }
}

/// One of the corpus's config files: as it is, with CRLF line ends, or with a byte-order mark.
struct RealFile {
  let name: String
  let original: ConfigDocument

  static func copies(of path: String) throws -> [RealFile] {
    let bytes = try ConfigFile(path).read() ?? []
    guard let format = StoredAppFileFormats.format(ofFileAt: path) ?? FormatDetector.format(of: bytes) else {
      throw Failure(description: "it has no format")
    }
    let folder = format.traits.isTextual ? "/real/ini/" : "/real/\(format)"
    try expect(path.firstRange(of: folder) != nil, "it is taken for \(format)")
    let values = try ConfigDocument(bytes: bytes, format: format).value
    let crlf = bytes.filter { $0 != 13 }.flatMap { $0 == 10 ? [13, 10] : [$0] }
    return try [("as it is", bytes), ("CRLF", crlf), ("BOM", [0xEF, 0xBB, 0xBF] + bytes)].map { name, copy in
      let document = try ConfigDocument(bytes: copy, format: format)
      try expect(document.value == values, "\(name): it has other values")
      return RealFile(name: name, original: document)
    }
  }

  func checkThatSettingAScalarChangesOnlyItsOwnBytes() throws {
    let before = original.bytes
    let lineStarts = [before.first == 0xEF ? 3 : 0] + before.indices.filter { before[$0] == 10 }.map { $0 + 1 }
    for (path, old) in Self.everything(in: original.value) where old.isScalar {
      let isNumber = old.number != nil && !original.format.traits.isTextual
      let new: ConfigValue = old.bool.map { .bool(!$0) } ?? (isNumber ? .integer(77_123) : .string("zq9"))
      var document = original
      try document.apply(.set(path, new))

      let start = Self.offset(of: original.location(of: path), in: before, lineStarts: lineStarts)
      let end = Token(bytes: before, start: start, format: original.format).end(of: old)
      let after = document.bytes
      let (head, tail) = (before[..<start], before[end...])
      let middle = after.dropFirst(head.count).dropLast(tail.count)
      let written = String(decoding: middle.filter { $0 != 13 }, as: UTF8.self)
      // A key that had no value gains what stands between a key and its value.
      let spelling = String(written.drop { start == end && " =".contains($0) })
      try expect(
        after.prefix(head.count) == head && after.suffix(tail.count) == tail
          && Self.spellings(of: new).contains(spelling),
        "\(name): \(path) became \(written.prefix(80).debugDescription)")
    }
  }

  func checkThatAddingAndRemovingAKeyGivesTheOriginalBytes() throws {
    for (path, value) in Self.everything(in: original.value) where value.table != nil {
      let added = path.appending(.key("zq9"))
      // Where every key needs a section, what can be added at the top is a section.
      let needsSection = path.isRoot && original.format.traits.needsSections
      var document = original
      try document.apply(.set(added, needsSection ? .table(ConfigTable([("k", .string("v"))])) : .string("v")))
      try expect(document.value[added] != nil, "\(name): \(added) is not there")
      try document.apply(.remove(added))
      try expect(document.bytes == original.bytes, "\(name): \(added) has left a trace")
    }
  }

  private static func everything(in value: ConfigValue, at path: ConfigPath = .root) -> [(ConfigPath, ConfigValue)] {
    [(path, value)] + value.steps.flatMap { everything(in: value[$0] ?? .null, at: path.appending($0)) }
  }

  /// The offset of a line and a column that counts characters.
  private static func offset(of place: SourceLocation, in bytes: [UInt8], lineStarts: [Int]) -> Int {
    let starts = (lineStarts[place.line - 1]...bytes.count).lazy.filter {
      $0 == bytes.count || bytes[$0] & 0xC0 != 0x80
    }
    return starts.dropFirst(place.column - 1).first { _ in true } ?? bytes.count
  }

  private static func spellings(of value: ConfigValue) -> [String] {
    guard let text = value.string else {
      return value.bool == nil ? ["77123", "77123.0", "0o226503", "0x12d43"] : [value.plainText]
    }
    let quotes = ["", "\"", "'", "\"\"\"", "'''"]
    return quotes.map { "\($0)\(text)\($0)" } + quotes.suffix(2).map { "\($0)\n\(text)\($0)" }
  }
}
