/// Edits what stands between brackets or braces with commas between: JSON, TOML's inline values and YAML's flow style.
struct Brackets {
  private let text: SourceText
  private let container: Node
  private let commentMarks: [String]

  /// The items in the order of the text, each from its key to the end of its value.
  private let items: [Range<Int>]

  init(_ container: Node, items: [Range<Int>]? = nil, in text: SourceText, commentMarks: [String]) {
    self.text = text
    self.container = container
    self.commentMarks = commentMarks
    self.items = (items ?? container.entries.map(\.entry)).sorted { $0.lowerBound < $1.lowerBound }
  }

  var count: Int { items.count }

  /// Whether a new item gets a line of its own.
  var isOnePerLine: Bool { items.last.map { text.startsLine($0.lowerBound) } ?? text.startsLine(close) }

  private var close: Int { container.span.upperBound - 1 }

  /// Adds the item that `render` writes for a margin, or for no margin when it shares its line.
  func insert(at index: Int, indent: String = "  ", render: (String?) -> String) -> [Splice] {
    guard let last = items.last else {
      if isOnePerLine {
        let margin = text.indent(at: close) + indent
        return [text.insertLines([margin + render(margin)], at: text.lineStart(at: close))]
      }
      let blanks = text.skippingBack(from: close, while: \.isBlank)
      return [Splice(at: blanks, (blanks < close ? " " : "") + render(nil))]
    }
    if index < items.count {
      let next = items[index].lowerBound
      guard text.startsLine(next) else { return [Splice(at: next, render(nil) + separator)] }
      let margin = text.indent(at: next)
      return [
        text.insertLines([margin + render(margin) + ","], at: text.startOfComments(above: next, marks: commentMarks))
      ]
    }
    guard isOnePerLine else { return [Splice(at: last.upperBound, separator + render(nil))] }
    let margin = text.indent(at: last.lowerBound)
    let comma = comma(after: last)
    guard let end = endOfLine(after: comma.map { $0 + 1 } ?? last.upperBound) else {
      return [Splice(at: last.upperBound, "," + text.lineEnding(near: last.lowerBound) + margin + render(margin))]
    }
    let line = text.insertLines([margin + render(margin) + (comma == nil ? "" : ",")], at: text.nextLine(after: end))
    return comma == nil ? [Splice(at: last.upperBound, ","), line] : [line]
  }

  /// Removes one item and one comma. Comments on other lines stay.
  func remove(_ item: Range<Int>) -> [Splice] {
    guard let index = items.firstIndex(of: item) else { return [] }
    let following = comma(after: item)
    let preceding = following == nil && index > 0 ? comma(after: items[index - 1]) : nil
    let commas = [following, preceding].compactMap { $0.map { Splice($0..<$0 + 1) } }
    let isCommaNear = following == text.skipping(from: item.upperBound, while: \.isBlank)
    let end = isCommaNear ? (following ?? 0) + 1 : item.upperBound
    if text.startsLine(item.lowerBound), endOfLine(after: end) != nil { return commas + text.removeLines([item]) }
    let next = text.skipping(from: end, while: \.isBlank)
    if isCommaNear, index + 1 < items.count, items[index + 1].lowerBound == next {
      return [Splice(item.lowerBound..<next)]
    }
    if let preceding, text.skipping(from: preceding + 1, while: \.isSpace) == item.lowerBound {
      return [Splice(preceding..<item.upperBound)]
    }
    let start =
      text.startsLine(item.lowerBound) ? item.lowerBound : text.skippingBack(from: item.lowerBound, while: \.isBlank)
    return commas + [Splice(start..<end)]
  }

  /// Moves an item. Where each has its own lines, the comments above and behind it go along.
  func move(from source: Int, to destination: Int) -> [Splice] {
    let affected = Array(items[min(source, destination)...max(source, destination)])
    let (from, to) = source < destination ? (0, affected.count - 1) : (affected.count - 1, 0)
    let tails = affected.compactMap { item -> Range<Int>? in
      let start = text[item.upperBound] == "," ? item.upperBound + 1 : item.upperBound
      return text.startsLine(item.lowerBound) ? endOfLine(after: start).map { start..<$0 } : nil
    }
    guard tails.count == affected.count else { return text.rotate(affected, from: from, to: to) }
    let heads = affected.map { text.startOfComments(above: $0.lowerBound, marks: commentMarks)..<$0.upperBound }
    return text.rotate(heads, from: from, to: to) + text.rotate(tails, from: from, to: to)
  }

  /// The comma and the blanks that the file puts between items on one line.
  private var separator: String {
    guard items.count > 1 else { return ", " }
    return items[0].upperBound + 1 == items[1].lowerBound ? "," : ", "
  }

  private func comma(after item: Range<Int>) -> Int? {
    var offset = text.skipping(from: item.upperBound, while: \.isSpace)
    while let end = endOfComment(at: offset) { offset = text.skipping(from: end, while: \.isSpace) }
    return offset < close && text[offset] == "," ? offset : nil
  }

  /// The end of the line, if only blanks and comments lie between `offset` and it.
  private func endOfLine(after offset: Int) -> Int? {
    var offset = text.skipping(from: offset, while: \.isBlank)
    while let end = endOfComment(at: offset) {
      guard !text.spansLines(offset..<end) else { return nil }
      offset = text.skipping(from: end, while: \.isBlank)
    }
    return text[offset]?.isLineEnd == true ? offset : nil
  }

  private func endOfComment(at offset: Int) -> Int? {
    guard let mark = commentMarks.first(where: { text.has($0, at: offset) }) else { return nil }
    guard mark == "/*" else { return text.lineEnd(at: offset) }
    return (min(offset + 2, text.count)..<text.count).first { text.has("*/", at: $0) }.map { $0 + 2 }
  }
}
