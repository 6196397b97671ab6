/// Edits what stands between brackets or braces with commas between: JSON, TOML's inline values and YAML's flow style.
struct BracketEditor {
  private let text: SourceText
  private let container: Node
  private let commentMarks: [String]

  /// The items in the order of the text, each from its key to the end of its value.
  private let items: [Range<Int>]

  init(_ container: Node, items: [Range<Int>]? = nil, in text: SourceText, commentMarks: [String]) {
    self.text = text
    self.container = container
    self.commentMarks = commentMarks
    let unordered = items ?? container.entries.map(\.entry)
    self.items = unordered.sorted { $0.lowerBound < $1.lowerBound }
  }

  var count: Int { items.count }

  private var close: Int { container.span.upperBound - 1 }

  /// Writes an item for a margin, or for no margin when it shares its line.
  typealias Renderer = (_ margin: String?) -> String

  func insert(at index: Int, indent: String = "  ", render: Renderer) -> [Splice] {
    guard let last = items.last else { return [insertFirst(indent: indent, render)] }
    guard index < items.count else { return append(after: last, render) }
    return [insert(before: items[index].lowerBound, render)]
  }

  private func insertFirst(indent: String, _ render: Renderer) -> Splice {
    guard text.startsLine(close) else {
      let blanks = text.skippingBack(from: close, while: \.isBlank)
      return Splice(at: blanks, (blanks < close ? " " : "") + render(nil))
    }
    let margin = text.indent(at: close) + indent
    return text.insertLines([margin + render(margin)], at: text.lineStart(at: close))
  }

  private func insert(before next: Int, _ render: Renderer) -> Splice {
    guard text.startsLine(next) else { return Splice(at: next, render(nil) + separator) }
    let margin = text.indent(at: next)
    let start = text.startOfComments(above: next, marks: commentMarks)
    return text.insertLines([margin + render(margin) + ","], at: start)
  }

  private func append(after last: Range<Int>, _ render: Renderer) -> [Splice] {
    guard text.startsLine(last.lowerBound) else { return [Splice(at: last.upperBound, separator + render(nil))] }
    let margin = text.indent(at: last.lowerBound)
    let line = margin + render(margin)
    let comma = comma(after: last)
    guard let end = endOfLine(after: comma.map { $0 + 1 } ?? last.upperBound) else {
      let lineEnd = text.lineEnding(near: last.lowerBound)
      return [Splice(at: last.upperBound, "," + lineEnd + line)]
    }
    if comma != nil { return [text.insertLines([line + ","], below: end)] }
    return [Splice(at: last.upperBound, ","), text.insertLines([line], below: end)]
  }

  /// Removes one item and one comma. Comments on other lines stay.
  func remove(_ item: Range<Int>) -> [Splice] {
    guard let index = items.firstIndex(of: item) else { return [] }
    let following = comma(after: item)
    let preceding = following == nil && index > 0 ? comma(after: items[index - 1]) : nil
    let commas = [following, preceding].compactMap { $0 }.map { Splice($0..<$0 + 1) }
    let afterBlanks = text.skippingBlanks(from: item.upperBound)
    let isCommaNear = following == afterBlanks
    let end = isCommaNear ? afterBlanks + 1 : item.upperBound
    let startsLine = text.startsLine(item.lowerBound)
    if startsLine, endOfLine(after: end) != nil {
      return commas + text.removeLines([item])
    }
    let next = text.skippingBlanks(from: end)
    if isCommaNear, index + 1 < items.count, items[index + 1].lowerBound == next {
      return [Splice(item.lowerBound..<next)]
    }
    if let preceding, text.skippingSpace(from: preceding + 1) == item.lowerBound {
      return [Splice(preceding..<item.upperBound)]
    }
    let blanks = text.skippingBack(from: item.lowerBound, while: \.isBlank)
    return commas + [Splice((startsLine ? item.lowerBound : blanks)..<end)]
  }

  /// Moves an item. Where each has its own lines, the comments above and behind it go along.
  func move(from source: Int, to destination: Int) -> [Splice] {
    let first = min(source, destination)
    let affected = Array(items[first...max(source, destination)])
    func rotate(_ slots: [Range<Int>]) -> [Splice] {
      text.rotate(slots, from: source - first, to: destination - first)
    }
    let tails = affected.compactMap(restOfOwnLine)
    guard tails.count == affected.count else { return rotate(affected) }
    let heads = affected.map { item in
      text.startOfComments(above: item.lowerBound, marks: commentMarks)..<item.upperBound
    }
    return rotate(heads) + rotate(tails)
  }

  /// What follows an item and its comma, if the item has its lines to itself.
  private func restOfOwnLine(after item: Range<Int>) -> Range<Int>? {
    guard text.startsLine(item.lowerBound) else { return nil }
    let start = text[item.upperBound] == "," ? item.upperBound + 1 : item.upperBound
    return endOfLine(after: start).map { start..<$0 }
  }

  /// The comma and the blanks that the file puts between items on one line.
  private var separator: String {
    guard items.count > 1 else { return ", " }
    return items[0].upperBound + 1 == items[1].lowerBound ? "," : ", "
  }

  private func comma(after item: Range<Int>) -> Int? {
    var offset = text.skippingSpace(from: item.upperBound)
    while let end = text.endOfComment(at: offset, marks: commentMarks) { offset = text.skippingSpace(from: end) }
    return offset < close && text[offset] == "," ? offset : nil
  }

  private func endOfLine(after offset: Int) -> Int? { text.endOfLine(pastCommentsFrom: offset, marks: commentMarks) }
}
