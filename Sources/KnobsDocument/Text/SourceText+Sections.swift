/// Places in the formats that have `[headers]`.
extension SourceText {
  /// Where keys go that belong above the first header, which is at `header`, when there are none yet.
  func endOfPreamble(before header: Int?, marks: [String]) -> Int {
    guard let header else { return count }
    let comments = startOfComments(above: header, marks: marks)
    // Comments at the very top are about the file (a modeline, a schema) and must stay there.
    guard comments > 0 else { return lineStart(at: header) }
    let lastText = skippingBack(from: comments, while: \.isSpace)
    return lastText == 0 ? 0 : nextLine(after: lastText)
  }

  /// The start of the line after the one at `offset`, and after the comments below it that lead up to nothing.
  func endOfComments(below offset: Int, marks: [String]) -> Int {
    var end = nextLine(after: offset)
    while isCommentLine(at: end, marks: marks) { end = nextLine(after: end) }
    return isBlankLine(at: end) ? end : nextLine(after: offset)
  }

  /// Adds sections, which start with an empty line, at the end. An empty file needs no such line.
  func appendSections(_ lines: [String]) -> Splice {
    insertLines(count == 0 ? Array(lines.dropFirst()) : lines, at: count)
  }

  /// A piece of a node that is being removed; for a header, with the empty line that parts it from the text above.
  fileprivate func withGap(_ piece: Range<Int>, of node: Node) -> Range<Int> {
    let start = lineStart(at: piece.lowerBound)
    guard node.scalar == nil, self[piece.lowerBound] == "[", start > 0 else { return piece }
    let above = previousLine(before: start)
    return isBlankLine(at: above) ? above..<piece.upperBound : piece
  }
}

extension EditSite {
  /// Removes the lines of the node.
  ///
  /// A table that only its subtables imply gets a header, after them, when it gains a key. That goes with its last key.
  var removalOfLines: [Splice] {
    let table = parent.node
    var pieces = node.withOverridden.flatMap(\.pieces).map { text.withGap($0, of: node) }
    if tableHasHeaderOnlyForNode { pieces.append(text.withGap(table.span, of: table)) }
    // The first section of a file has its empty line below it.
    if RepeatedSections(table) != nil, node.span.lowerBound == 0, let end = pieces.map(\.upperBound).max(),
      case let below = text.nextLine(after: end), below < text.count, text.isBlankLine(at: below)
    {
      pieces.append(below..<below)
    }
    return text.removeLines(pieces)
  }

  private var tableHasHeaderOnlyForNode: Bool {
    let table = parent.node
    guard table.isTable, table.layout == .block, !table.span.isEmpty else { return false }
    let others = table.children.filter { $0 !== node }
    let areSubtablesAbove = others.allSatisfy { other in
      other.layout != .bracketed && other.span.lowerBound < table.span.lowerBound
    }
    return !others.isEmpty && areSubtablesAbove
  }
}
