import KnobsDocument
import KnobsGLib

/// The paragraphs under one heading of a page.
struct ManualSection {
  private static let numbering: PCREPattern = #"^(\d+\.)+\s*"#
  private static let bracketed: PCREPattern = #"\[‹?([A-Za-z][\w .-]*)›?\]"#
  private static let mixedCase: PCREPattern = #"\b([A-Z]+[a-z]\w*)"#
  private static let sectionHeading: PCREPattern =
    #"(?i)^(?|section:? \[?([\w.-]+(?:, [\w.-]+)*)\]?$|(?:the )?\[([\w .-]+)\]|(?:the )?([\w.-]+) section$)"#
  private static let introduction: PCREPattern = #"\b(?:in|under) (?:the|a) "?\[([\w .-]+)\]"? section"#
  private static let filler: PCREPattern =
    #"(?i)\b(options?|settings|parameters|variables|commands|configuration|description)$"#

  /// Its own heading last, and those of the chapters around it before.
  let headings: [String]
  var paragraphs: [ManualParagraph] = []

  static func all(in paragraphs: [ManualParagraph]) -> [ManualSection] {
    var chapters: [ManualSection] = []
    var open: [(level: Int, title: String)] = []
    for paragraph in paragraphs {
      if let level = paragraph.headingLevel {
        let title = numbering.replacing(in: paragraph.plain) { _ in "" } ?? ""
        open = open.filter { $0.level < level } + [(level, title)]
        chapters.append(ManualSection(headings: open.map(\.title)))
      } else if !chapters.isEmpty {
        chapters[chapters.count - 1].paragraphs.append(paragraph)
      }
    }
    return chapters
  }

  /// The section of the file that this chapter is about, as in "SECTION: main" or "[UNIT] SECTION OPTIONS".
  func section(spelledAsIn page: [ManualSection]) -> String? {
    guard let name = headings.firstNonNil(Self.sectionHeading.first)?[1] else {
      return paragraphs.first.flatMap { Self.introduction.first(in: $0.plain)?[1] }
    }
    guard name == name.uppercased() || name == name.lowercased().capitalizingFirst else { return name }
    // A heading does not tell the case of the name, but the prose may.
    let prose = page.flatMap(\.paragraphs)
    let isBracketed = headings.contains { $0.contains("[") }
    let mention = ([Self.bracketed] + (isBracketed ? [Self.mixedCase] : [])).firstNonNil { pattern in
      prose.firstNonNil { pattern.all(in: $0.marked).first { $0[1].lowercased() == name.lowercased() } }
    }
    return mention?[1] ?? name.lowercased()
  }

  /// What a heading says beyond that there are settings under it.
  static func topic(of heading: String) -> String? {
    guard !sectionHeading.isFound(in: heading),
      let words = filler.replacing(in: heading, with: { _ in "" })?.trimmed, !words.isEmpty
    else { return nil }
    let calm = words == words.uppercased() && words.count > 4 ? words.lowercased() : words
    return calm.split(separator: " ").enumerated().map { index, word in
      index > 0 && ["and", "of", "the"].contains(word) ? String(word) : String(word).capitalizingFirst
    }.joined(separator: " ")
  }
}
