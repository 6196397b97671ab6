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
    let ending = lineEnding(near: offset > 0 ? lineStart(at: endOfLine(before: offset)) : 0)
    let isMidLine = offset == count && self[offset - 1]?.isLineEnd == false
    return Splice(at: offset, lines.map { isMidLine ? ending + $0 : $0 + ending }.joined())
  }

  /// Removes the whole lines that `ranges` touch; the inverse of ``insertLines(_:at:)``.
  func removeLines(_ ranges: [Range<Int>]) -> [Splice] {
    var merged: [Range<Int>] = []
    for range in ranges.sorted(by: { $0.lowerBound < $1.lowerBound }) {
      let lines = lineStart(at: range.lowerBound)..<nextLine(after: range.upperBound)
      if let last = merged.last, last.upperBound >= lines.lowerBound {
        merged[merged.count - 1] = last.lowerBound..<max(last.upperBound, lines.upperBound)
      } else {
        merged.append(lines)
      }
    }
    return merged.map { lines in
      let lacksLineEnd = lines.upperBound == count && self[count - 1]?.isLineEnd == false
      return Splice((lacksLineEnd ? endOfLine(before: lines.lowerBound) : lines.lowerBound)..<lines.upperBound)
    }
  }

  /// The start of the comment lines that stand right above the line at `offset`, or else of that line.
  func startOfComments(above offset: Int, marks: [String]) -> Int {
    var start = lineStart(at: offset)
    while start > 0 {
      let above = lineStart(at: endOfLine(before: start))
      let first = skipping(from: above, while: \.isBlank)
      guard marks.contains(where: { has($0, at: first) }) else { break }
      start = above
    }
    return start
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
