/// The replacement of some bytes by others. Every edit comes down to a few of these.
struct Splice {
  let range: Range<Int>
  let bytes: [UInt8]

  init(_ range: Range<Int>, _ text: String = "") {
    self.init(range, bytes: Array(text.utf8))
  }

  init(_ range: Range<Int>, bytes: [UInt8]) {
    self.range = range
    self.bytes = bytes
  }

  init(at offset: Int, _ text: String) {
    self.init(offset..<offset, text)
  }
}

extension SourceText {
  /// The text after `splices`. Removals may overlap, and insertions at one offset keep their order.
  func applying(_ splices: [Splice]) -> SourceText {
    var result: [UInt8] = []
    result.reserveCapacity(count + splices.reduce(0) { $0 + $1.bytes.count })
    var copied = 0
    for splice in splices.sorted(by: { $0.range.lowerBound < $1.range.lowerBound }) {
      result += bytes[copied..<max(copied, splice.range.lowerBound)]
      result += splice.bytes
      copied = max(copied, splice.range.upperBound)
    }
    return SourceText(result + bytes[copied...])
  }

  /// Adds whole lines at the start of a line or at the end. A file without a final line end stays without one.
  func insertLines(_ lines: [String], at offset: Int) -> Splice {
    let ending = lineEnding(near: offset > 0 ? previousLine(before: offset) : 0)
    let isMidLine = offset == count && lacksFinalLineEnd
    return Splice(at: offset, lines.map { isMidLine ? ending + $0 : $0 + ending }.joined())
  }

  /// Adds whole lines under the one that `offset` is in.
  func insertLines(_ lines: [String], below offset: Int) -> Splice {
    insertLines(lines, at: nextLine(after: offset))
  }

  /// The same for a new setting, which stays out of a block that another program rewrites.
  func insertSetting(_ lines: [String], below offset: Int) -> Splice {
    insertLines(lines, at: skippingEndOfManagedBlock(at: nextLine(after: offset)))
  }

  /// Passes a line such as `# END ANSIBLE MANAGED BLOCK` or `# <<< conda initialize <<<`.
  func skippingEndOfManagedBlock(at line: Int) -> Int {
    guard let mark = mark(among: ["#", ";"], at: skippingBlanks(from: line)) else { return line }
    let words = skipping(from: line) { $0.isBlank || $0 == mark.utf8.first }
    return self.mark(among: ["END ", "END_", "<<< "], at: words) == nil ? line : nextLine(after: line)
  }

  private var lacksFinalLineEnd: Bool { bytes.last?.isLineEnd == false }

  /// Removes the whole lines that `ranges` touch; the inverse of ``insertLines(_:at:)``.
  func removeLines(_ ranges: [Range<Int>]) -> [Splice] {
    var merged: [Range<Int>] = []
    for range in ranges.sorted(by: { $0.lowerBound < $1.lowerBound }) {
      let lines = lineStart(at: range.lowerBound)..<nextLine(after: range.upperBound)
      if let last = merged.last, last.upperBound >= lines.lowerBound {
        let end = max(last.upperBound, lines.upperBound)
        merged[merged.count - 1] = last.lowerBound..<end
      } else {
        merged.append(lines)
      }
    }
    return merged.map { lines in
      guard lines.upperBound == count, lacksFinalLineEnd else { return Splice(lines) }
      return Splice(endOfLine(before: lines.lowerBound)..<count)
    }
  }

  /// The start of the comment lines that stand right above the line at `offset`, or else of that line.
  func startOfComments(above offset: Int, marks: [String]) -> Int {
    var start = lineStart(at: offset)
    while start > 0 {
      let above = previousLine(before: start)
      guard isCommentLine(at: above, marks: marks) else { break }
      start = above
    }
    return start
  }

  func isCommentLine(at start: Int, marks: [String]) -> Bool {
    mark(among: marks, at: skippingBlanks(from: start)) != nil
  }

  /// Moves the text of one of `slots` to another, and shifts the texts between them. What lies between slots stays.
  func rotate(_ slots: [Range<Int>], from source: Int, to destination: Int) -> [Splice] {
    var order = slots
    order.insert(order.remove(at: source), at: destination)
    return (min(source, destination)...max(source, destination)).map {
      Splice(slots[$0], bytes: Array(bytes[order[$0]]))
    }
  }
}

extension SourceText {
  /// Whether nothing but blanks and a `#` comment share the lines of `span`.
  func hasOwnLines(_ span: Range<Int>) -> Bool {
    let next = skippingBlanks(from: span.upperBound)
    return startsLine(span.lowerBound) && (isBlankLine(at: next) || self[next] == "#")
  }

  /// Takes out some words with the blanks on one side of them, or with their line if they have that to themselves.
  func removal(ofWords span: Range<Int>) -> [Splice] {
    if hasOwnLines(span) { return removeLines([span]) }
    let followsSign = self[span.lowerBound - 1]?.isBlank == false
    guard followsSign || startsLine(span.lowerBound) else { return [Splice(withBlanksBefore(span))] }
    let next = skippingBlanks(from: span.upperBound)
    return [Splice(span.lowerBound..<(self[next] == "#" ? span.upperBound : next))]
  }
}

extension SourceText {
  init(decodingIfPossible bytes: [UInt8]) {
    self = (try? SourceText(decoding: bytes)) ?? SourceText(bytes)
  }

  /// The bytes of each line, without its end.
  var lineSpans: [Range<Int>] {
    var spans: [Range<Int>] = []
    var start = 0
    while start < count {
      let end = lineEnd(at: start)
      spans.append(start..<end)
      start = nextLine(after: end)
    }
    return spans
  }
}
