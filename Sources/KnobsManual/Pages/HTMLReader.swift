import KnobsGLib

/// Reads a page in HTML, which is all the manual that some programs ship.
struct HTMLReader {
  private static let entity: PerlExpression = "&(#x?)?(\\w+);"
  private static let entities: [String: String] = [
    "lt": "<", "gt": ">", "amp": "&", "quot": "\"", "apos": "'", "nbsp": " ",
  ]

  private var setter: Typesetter = Typesetter()
  private var depth: Int = 0
  private var isHidden: Bool = false
  /// Whether only its mark has been set of an item, so that a paragraph inside it continues the line.
  private var isAtMark: Bool = false

  static func paragraphs(of page: String) -> [Paragraph] {
    var reader = HTMLReader()
    for piece in page.utf8.split(separator: UInt8(ascii: "<")) {
      let tag = piece.prefix { $0 != UInt8(ascii: ">") }
      reader.obey(String(decoding: tag.prefix { $0 > 0x20 }, as: UTF8.self).lowercased())
      reader.add(String(decoding: piece[tag.endIndex...].dropFirst(), as: UTF8.self))
    }
    return reader.setter.finish()
  }

  private mutating func obey(_ tag: String) {
    switch tag {
    case "script", "style", "title": isHidden = true
    case "/script", "/style", "/title": isHidden = false
    case "h1", "h2", "h3", "h4":
      // A note inside a definition has a heading too.
      let level = Int(tag.dropFirst()) ?? 1
      setter.begin(depth == 0 ? .heading(level: level) : .text, indent: depth)
    case "dt": setter.begin(.tag, indent: depth)
    case "pre": setter.begin(.code, indent: depth)
    case "dd", "/dd":
      depth = max(0, depth + (tag == "dd" ? 1 : -1))
      setter.begin(indent: depth)
    case "li":
      setter.begin(indent: depth)
      setter.add("• ")
      isAtMark = true
    case "p", "tr", "/p", "/pre", "/dt", "/h1", "/h2", "/h3", "/h4":
      if !isAtMark { setter.begin(indent: depth) }
    case "br", "br/": setter.breakLine()
    case "code", "tt", "em", "strong", "b", "i": setter.isEmphasised = true
    case "/code", "/tt", "/em", "/strong", "/b", "/i": setter.endTerm()
    default: break
    }
  }

  private mutating func add(_ text: String) {
    guard !isHidden, !text.isEmpty else { return }
    if isAtMark { isAtMark = text.trimmed.isEmpty }
    let hasEntity = text.utf8.contains(UInt8(ascii: "&"))
    setter.add(hasEntity ? Self.entity.replacing(in: text, with: Self.character) ?? text : text)
  }

  private static func character(of entity: PerlExpression.Match) -> String {
    guard !entity[1].isEmpty else { return entities[entity[2]] ?? entity[0] }
    let code = UInt32(entity[2], radix: entity[1] == "#" ? 10 : 16)
    return code.flatMap(Unicode.Scalar.init).map(String.init) ?? ""
  }
}
