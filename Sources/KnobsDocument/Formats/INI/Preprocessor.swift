/// What the C preprocessor leaves of a text. Its macros are not expanded.
///
/// Blanks stand in the place of all that is left out, so that each offset stays what it is.
struct Preprocessor {
  private static let blank: UInt8 = 0x20

  private let source: SourceText
  private var certain: [UInt8]
  /// The lines between `#if` and `#endif`.
  private var conditional: [UInt8]
  private var includes: [PlacedLine] = []

  init(_ text: SourceText) {
    source = Self.withoutComments(text)
    certain = source.bytes
    conditional = source.bytes.map { $0.isLineEnd ? $0 : Self.blank }
    var (start, depth) = (source.skippingSpace(from: 0), 0)
    while start < source.count {
      var end = source.lineEnd(at: start)
      while source[end - 1] == "\\", end < source.count { end = source.lineEnd(at: source.nextLine(after: end)) }
      if source[start] == "#" {
        follow(directive: start..<end, depth: &depth)
      } else if depth > 0 {
        conditional[start..<end] = source.bytes[start..<end]
      }
      if source[start] == "#" || depth > 0 {
        for offset in start..<end where !certain[offset].isLineEnd { certain[offset] = Self.blank }
      }
      start = source.skippingSpace(from: end)
    }
  }

  /// The text without comments, directives, and what is under a condition.
  var unconditional: SourceText { SourceText(certain) }

  /// The includes, and the settings that are under a condition.
  func otherLines(in dialect: INIDialect) -> [PlacedLine] {
    var scanner = INIScanner(SourceText(conditional), dialect: dialect)
    let settings = ((try? scanner.lines()) ?? []).compactMap { line -> PlacedLine? in
      guard case .entry(let key, let entry) = line else { return nil }
      return PlacedLine(.set(.string(entry.value.text)), of: key, at: entry.key.lowerBound, isConditional: true)
    }
    return includes + settings
  }

  private mutating func follow(directive: Range<Int>, depth: inout Int) {
    let start = source.skippingBlanks(from: directive.lowerBound + 1)
    let name = source.token(start..<source.skipping(from: start, while: \.isLetter))
    if name.text.hasPrefix("if") { depth += 1 }
    if name.text == "endif" { depth = max(0, depth - 1) }
    guard name.text == "include" else { return }
    let path = source.bytes[source.trimmed(name.span.upperBound..<directive.upperBound)].dropFirst().dropLast()
    includes.append(PlacedLine(.command(["#include", String(utf8: path)]), at: start, isConditional: depth > 0))
  }

  /// No comment starts in quotes, and a quote that is not closed takes the rest of its line.
  private static func withoutComments(_ text: SourceText) -> SourceText {
    var (bytes, offset, quote) = (text.bytes, 0, UInt8?.none)
    while let byte = text[offset] {
      if quote == nil, byte == "/", text.mark(among: ["//", "/*"], at: offset) != nil {
        let end = text.endOfComment(at: offset, marks: ["//", "/*"]) ?? text.count
        bytes[offset..<end] = ArraySlice(repeating: blank, count: end - offset)
        offset = end
        continue
      }
      if byte.isLineEnd || byte == quote {
        quote = nil
      } else if quote == nil, byte.isOne(of: "\"'") {
        quote = byte
      }
      offset += quote != nil && byte == "\\" ? 2 : 1
    }
    return SourceText(bytes)
  }
}
