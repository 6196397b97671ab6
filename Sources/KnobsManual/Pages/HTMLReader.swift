import KnobsGLib

/// Reads a page in HTML, which is all the manual that some programs ship.
struct HTMLReader {
  private static let entity: PCREPattern = "&(#x?)?(\\w+);"
  private static let entities: [String: String] = [
    "lt": "<", "gt": ">", "amp": "&", "quot": "\"", "apos": "'", "nbsp": " ",
  ]

  private var builder: ParagraphBuilder = ParagraphBuilder()
  private var depth: Int = 0
  private var isHidden: Bool = false
  /// Whether only its mark has been set of an item, so that a paragraph inside it continues the line.
  private var isAtMark: Bool = false

  static func paragraphs(of page: String) -> [ManualParagraph] {
    var reader = HTMLReader()
    for piece in page.utf8.split(separator: UInt8(ascii: "<")) {
      let tag = piece.prefix { $0 != UInt8(ascii: ">") }
      reader.obey(String(decoding: tag.prefix { $0 > 0x20 }, as: UTF8.self).lowercased())
      reader.add(String(decoding: piece[tag.endIndex...].dropFirst(), as: UTF8.self))
    }
    return reader.builder.finish()
  }

  private mutating func obey(_ tag: String) {
    switch tag {
    case "script", "style", "title": isHidden = true
    case "/script", "/style", "/title": isHidden = false
    case "h1", "h2", "h3", "h4":
      // A note inside a definition has a heading too.
      let level = Int(tag.dropFirst()) ?? 1
      builder.begin(depth == 0 ? .heading(level: level) : .text, indent: depth)
    case "dt": builder.begin(.tag, indent: depth)
    case "pre": builder.begin(.code, indent: depth)
    case "dd", "/dd":
      depth = max(0, depth + (tag == "dd" ? 1 : -1))
      builder.begin(indent: depth)
    case "li":
      builder.begin(indent: depth)
      builder.add("• ")
      isAtMark = true
    case "p", "tr", "/p", "/pre", "/dt", "/h1", "/h2", "/h3", "/h4":
      if !isAtMark { builder.begin(indent: depth) }
    case "br", "br/": builder.breakLine()
    case "code", "tt", "em", "strong", "b", "i": builder.isEmphasised = true
    case "/code", "/tt", "/em", "/strong", "/b", "/i": builder.endTerm()
    default: break
    }
  }

  private mutating func add(_ text: String) {
    guard !isHidden, !text.isEmpty else { return }
    if isAtMark { isAtMark = text.trimmed.isEmpty }
    let hasEntity = text.utf8.contains(UInt8(ascii: "&"))
    builder.add(hasEntity ? Self.entity.replacing(in: text, with: Self.character) ?? text : text)
  }

  private static func character(of entity: PCREPattern.Match) -> String {
    guard !entity[1].isEmpty else { return entities[entity[2]] ?? entity[0] }
    let code = UInt32(entity[2], radix: entity[1] == "#" ? 10 : 16)
    return code.flatMap(Unicode.Scalar.init).map(String.init) ?? ""
  }
}
