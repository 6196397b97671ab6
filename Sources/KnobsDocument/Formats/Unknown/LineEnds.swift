/// Where readers disagree on the end of a line's value.
struct LineEnds {
  private let text: SourceText
  private let marks: [String]

  /// The starts of the lines that are not understood.
  private let strangeLines: Set<Int>

  init(of site: EditSite, marks: [String]) {
    text = site.text
    self.marks = marks
    strangeLines = Set(site.root.warnings.filter { $0.cause == .lineNotUnderstood }.map(\.offset))
  }

  /// Whether some reader would join its line with one above or below.
  func isContinued(_ node: Node) -> Bool {
    let start = text.skippingBlanks(from: text.lineStart(at: node.entry.lowerBound))
    return text.spansLines(node.span) || isLeftOpen(node.span) || isFollowedByMore(start) || followsOpenLine(start)
  }

  /// Whether the old line has a mark, which may start a comment that must stay or be part of the value that must go.
  ///
  /// Behind a number, a truth value or a closing quote, it can only be a comment.
  func mayEndInComment(_ node: Node, becoming new: String) -> Bool {
    guard !text.isQuoted(node) else { return false }
    let value = text.string(node.span)
    let withoutColors = PlainTextRules.colors.replacing(in: value) { _ in "" } ?? value
    if marks.contains(where: withoutColors.holds(bytesOf:)) { return true }
    let isWord = { (text: String) in FileHabits.isText(text) && !PlainTextRules.colors.isFound(in: text) }
    return !text.isBlankLine(at: node.span.upperBound) && (value.isEmpty || isWord(value) || isWord(new))
  }

  /// As in `a=1; b=2`.
  func mayHoldSecondSetting(_ node: Node) -> Bool {
    let rest = text.bytes[node.span.lowerBound..<text.lineEnd(at: node.span.upperBound)]
    let after = rest.drop { $0 != ";" }.dropFirst()
    return !text.isQuoted(node) && after.first?.isBlank == true && LineShape(after.drop(while: \.isBlank)) == .variable
  }

  /// Whether a value ends as one does that goes on in the next line.
  func isLeftOpen(_ value: Range<Int>) -> Bool {
    let bytes = text.bytes[value]
    guard let first = bytes.first, let last = bytes.last else { return false }
    let isOpenQuote = first.isOne(of: "\"'") && bytes.count > 1 && bytes.count { $0 == first } % 2 == 1
    let hasOpenBracket = bytes.count > 1 && bytes.count { $0.isOne(of: "([{") } > bytes.count { $0.isOne(of: ")]}") }
    return isOpenQuote || last == "\\" || (hasOpenBracket && first.isOne(of: "([{")) || last.isOne(of: "([{")
  }

  private func isFollowedByMore(_ start: Int) -> Bool {
    let next = text.skippingSpace(from: text.lineEnd(at: start))
    if strangeLines.contains(next), text.lineStart(at: next) == text.nextLine(after: start) { return true }
    let below = sequence(first: next) { [text] in text.skippingSpace(from: text.lineEnd(at: $0)) }
    let line = below.first { text.mark(among: marks, at: $0) == nil } ?? text.count
    return line < text.count && depth(at: line) > depth(at: start)
  }

  /// Whether the line above ends in a backslash, or one of its section is indented less.
  private func followsOpenLine(_ start: Int) -> Bool {
    var line = text.lineStart(at: start)
    if line > 0, text[text.endOfLine(before: line) - 1] == "\\",
      !text.isCommentLine(at: text.previousLine(before: line), marks: marks)
    {
      return true
    }
    let own = depth(at: start)
    while line > 0, own > 0 {
      line = text.previousLine(before: line)
      guard text[text.skippingBlanks(from: line)] != "[" else { return false }
      if !text.isBlankLine(at: line), !text.isCommentLine(at: line, marks: marks), depth(at: line) < own { return true }
    }
    return false
  }

  private func depth(at offset: Int) -> Int { text.indent(at: offset).utf8.count }
}
