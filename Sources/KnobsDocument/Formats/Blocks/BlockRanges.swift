/// Which lines belong to which block: its header, the comments right above that, its keys and the comments among them.
struct BlockRanges {
  private let text: SourceText

  /// The starts of all headers, in order.
  private let headers: [Int]

  init(in site: EditSite) {
    text = site.text
    let blocks = site.root.children.filter(\.isOrdered).flatMap(\.children)
    headers = blocks.flatMap { [$0.span] + $0.laterHeaders }.map(\.lowerBound).sorted()
  }

  /// Where a line goes that is outside all blocks, in a file that has none.
  var endOfGlobalLines: Int {
    guard let first = headers.first else { return text.count }
    let lastText = text.skippingBack(from: start(ofHeader: first), while: \.isSpace)
    return lastText == 0 ? 0 : text.nextLine(after: lastText)
  }

  /// Whether the file ends in this block.
  func isLast(_ block: Node) -> Bool { block.header(above: text.count) == headers.last }

  func extent(ofHeader header: Range<Int>) -> Range<Int> {
    let next = headers.first { $0 > header.lowerBound }.map(start(ofHeader:)) ?? text.count
    var end = text.lineEnd(at: header.upperBound)
    var line = text.nextLine(after: end)
    while line < next {
      // A comment at the margin that an empty line parts from the block is about what follows.
      let isApart = text[line] == "#" && line != text.nextLine(after: end)
      if !text.isBlankLine(at: line), !isApart { end = text.lineEnd(at: line) }
      line = text.nextLine(after: line)
    }
    return start(ofHeader: header.lowerBound)..<end
  }

  /// Each block goes with the empty line that parts it from the next, or else from the one before.
  func removal(of blocks: [Node]) -> [Splice] {
    let extents = blocks.flatMap { [$0.span] + $0.laterHeaders }.map(extent).map { extent in
      let below = text.nextLine(after: extent.upperBound)
      if below < text.count, text.isBlankLine(at: below) {
        return extent.lowerBound..<below
      }
      guard extent.lowerBound > 0, below == text.count else { return extent }
      let above = text.previousLine(before: extent.lowerBound)
      return text.isBlankLine(at: above) ? above..<extent.upperBound : extent
    }
    return text.removeLines(extents)
  }

  /// Comments that are indented further than the header are the last lines of the block before.
  private func start(ofHeader header: Int) -> Int {
    var start = text.startOfComments(above: header, marks: ["#"])
    let indent = text.indent(at: header).count
    while start < text.lineStart(at: header), text.indent(at: start).count > indent {
      start = text.nextLine(after: start)
    }
    return start
  }
}
