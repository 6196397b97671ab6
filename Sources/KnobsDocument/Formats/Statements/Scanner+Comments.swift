extension Scanner {
  /// Passes blanks, line ends and the comments that start with one of `marks`.
  mutating func skipSpace(andComments marks: [String]) throws(DocumentError) {
    skip(while: \.isSpace)
    while text.mark(among: marks, at: offset) != nil {
      guard let end = text.endOfComment(at: offset, marks: marks) else { throw error(.unclosedComment) }
      offset = text.skippingSpace(from: end)
    }
  }

  /// Passes the `/*` comment that starts here, in which others may stand.
  mutating func skipNestingComment() throws(DocumentError) {
    let start = offset
    var open = 0
    repeat {
      guard !isAtEnd else { throw error(.unclosedComment, at: start) }
      if take(word: "/*") {
        open += 1
      } else if take(word: "*/") {
        open -= 1
      } else {
        offset += 1
      }
    } while open > 0
  }

  /// Called at each value of a recursive grammar. One of its blocks may be several levels of tables and lists.
  mutating func countValue(atDepth depth: Int, levelsEach: Int = 1) throws(DocumentError) {
    try countValue()
    if depth * levelsEach >= ConfigValue.depthLimit { throw error(.tooDeep) }
  }
}

extension SourceText {
  /// The end of the line, if only blanks and comments lie between `start` and it.
  func endOfLine(pastCommentsFrom start: Int, marks: [String]) -> Int? {
    var offset = skippingBlanks(from: start)
    while let end = endOfComment(at: offset, marks: marks) {
      guard !spansLines(offset..<end) else { return nil }
      offset = skippingBlanks(from: end)
    }
    return self[offset]?.isLineEnd == false ? nil : offset
  }
}
