/// Tells whether a value may continue beyond what its dialect takes it for. Such a value is never edited.
struct INIValueEndCheck {
  let text: SourceText
  let dialect: INIDialect

  func isAmbiguous(after value: Range<Int>) -> Bool {
    let next = text.nextLine(after: value.upperBound)
    switch dialect.values {
    case .dotenv:
      return DotenvRules.shellReadsOtherwise(value, in: text)
    case .dunst:
      // Later versions let a quoted value have several lines.
      return text[value.lowerBound] == "\"" && text.bytes[value].count { $0 == "\"" } == 1
    case .literal where dialect.separator == .blank:
      // Later versions of kitty continue a line with a backslash on the next.
      return text[text.skippingBlanks(from: next)] == "\\"
    default:
      return dialect.hasUnknownReader && isLeftOpen(value, before: next)
    }
  }

  /// Whether a value ends as one does that is continued, and the next line is no setting of its own.
  private func isLeftOpen(_ value: Range<Int>, before next: Int) -> Bool {
    guard let first = text.bytes[value].first, let last = text.bytes[value].last else { return false }
    let isOpenQuote = first == "\"" && text.bytes[value].count { $0 == "\"" } % 2 == 1
    guard isOpenQuote || last.isOne(of: "\\([{"), !text.isBlankLine(at: next) else { return false }
    if text[next]?.isBlank == true || dialect.separator == .blank { return true }
    let line = text.bytes[next..<text.lineEnd(at: next)]
    return !dialect.startsComment(text[next]) && ![.assignment, .variable, .header].contains(LineShape(line))
  }
}
