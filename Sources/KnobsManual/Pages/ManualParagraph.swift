/// One piece of a manual page, whatever language the page is written in.
struct ManualParagraph {
  enum Kind: Equatable {
    case heading(level: Int)
    /// What a list of definitions sets out before each of them.
    case tag
    case text
    case code
  }

  let kind: Kind
  let indent: Int
  /// What is bold or italic stands between ‹ and ›, since that is how manuals tell names and values from prose.
  let marked: String

  var plain: String { marked.unmarked }

  var headingLevel: Int? {
    if case .heading(let level) = kind { level } else { nil }
  }
}

extension String {
  var unmarked: String {
    String(unicodeScalars.filter { $0 != "‹" && $0 != "›" })
  }

}

/// Collects running text into paragraphs.
struct ParagraphBuilder {
  var kind: ManualParagraph.Kind = .text
  var indent: Int = 0
  var isEmphasised: Bool = false
  private var paragraphs: [ManualParagraph] = []
  private var text: String = ""
  private var isInTerm: Bool = false
  /// The blanks that are written only if more text follows.
  private var gap: String = ""

  var isAtStart: Bool { text.isEmpty }
  /// Whether the paragraph so far is one term, with or without a colon.
  var isLoneTerm: Bool { text.hasPrefix("‹") && (isInTerm || text.hasSuffix("›:")) && !text.contains(" ") }

  mutating func add(_ words: some StringProtocol) {
    for scalar in words.unicodeScalars { add(scalar) }
  }

  mutating func add(_ scalar: Unicode.Scalar) {
    guard scalar.value > 0x20, scalar != "\u{A0}" else {
      if kind == .code { gap += scalar == "\n" ? "\n" : " " } else if gap.isEmpty { gap = " " }
      return
    }
    let belongsToTerm = isEmphasised && kind != .code
    if isInTerm, !belongsToTerm { text.append("›") }
    if !text.isEmpty { text += gap }
    if !isInTerm, belongsToTerm { text.append("‹") }
    (gap, isInTerm) = ("", belongsToTerm)
    text.unicodeScalars.append(scalar)
  }

  mutating func add(term: some StringProtocol) {
    isEmphasised = true
    add(term)
    endTerm()
  }

  mutating func endTerm() {
    if isInTerm { text.append("›") }
    (isInTerm, isEmphasised) = (false, false)
  }

  mutating func breakLine() {
    gap = "\n"
  }

  /// Lets the next text touch the last.
  mutating func dropGap() {
    gap = ""
  }

  /// Ends the paragraph in hand, and begins one of this kind.
  mutating func begin(_ next: ManualParagraph.Kind = .text, indent nextIndent: Int? = nil) {
    endTerm()
    if !text.isEmpty {
      paragraphs.append(ManualParagraph(kind: kind, indent: indent, marked: text))
    }
    (text, gap) = ("", "")
    (kind, indent) = (next, nextIndent ?? indent)
  }

  mutating func finish() -> [ManualParagraph] {
    begin()
    return paragraphs
  }
}
