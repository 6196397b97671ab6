/// Puts a value in the place of another that follows a colon, a dash or the start of its document.
struct YAMLReplacement {
  private let site: EditSite
  private let marker: Int
  private let writer: YAMLWriter

  /// The text of the value that is replaced, if that is a scalar.
  private let old: String

  init(at site: EditSite, marker: Int, writer: YAMLWriter) {
    self.site = site
    self.marker = marker
    self.writer = writer
    old = site.node.scalar == nil ? "" : site.text.string(site.node.span)
  }

  private var text: SourceText { site.text }
  private var node: Node { site.node }
  private var span: Range<Int> { node.span }
  private var isInFlow: Bool { node.yaml?.isInFlow == true }

  func splices(for value: ConfigValue) -> [Splice] {
    if old.hasPrefix("|") || old.hasPrefix(">") {
      return [replacingBlockScalar(by: value)]
    }
    if value.isBlock, hasRoomForBlock { return nesting(value) }
    if value.isBlock, site.path.isRoot, span.isEmpty {
      return [text.insertLines(writer.lines(value), below: marker)]
    }
    let new = writer.inline(value, like: old, isInFlow: isInFlow)
    if node.layout == .block, text.startsLine(span.lowerBound), marker > 0 {
      return [Splice(at: marker, " " + new)] + text.removeLines([span])
    }
    return [Splice(span, span.isEmpty ? " " + new : new)]
  }

  /// Whether the old value is a scalar, an alias or an empty list, under a key in block style.
  private var hasRoomForBlock: Bool {
    guard !isInFlow, !site.path.isRoot, site.parent.node.isTable else { return false }
    return node.scalar != nil || node.alias != nil || (node.isList && node.children.isEmpty)
  }

  private func nesting(_ value: ConfigValue) -> [Splice] {
    let column = text.column(of: node.entry.lowerBound)
    let lines = writer.nestedLines(value).indented(by: column)
    let gap = min(marker, span.lowerBound)..<span.lowerBound
    let start = text.spansLines(gap) ? gap.upperBound : gap.lowerBound
    return [Splice(start..<span.upperBound), text.insertLines(lines, below: span.upperBound)]
  }

  /// The comment on the header stays, also where block style cannot hold the new value.
  private func replacingBlockScalar(by value: ConfigValue) -> Splice {
    let header = BlockScalarHeader(at: span.lowerBound, in: text)
    if let string = value.string, let block = blockScalar(string, under: header) {
      return Splice(span, block)
    }
    return Splice(span, writer.inline(value, like: old, isInFlow: isInFlow) + header.comment)
  }

  private func blockScalar(_ string: String, under header: BlockScalarHeader) -> String? {
    var lines = string.lines
    let endsLine = lines.last == ""
    if endsLine { lines.removeLast() }
    let content = text.skippingSpace(from: text.lineEnd(at: span.lowerBound))
    guard content < span.upperBound, !header.statesIndent else { return nil }
    let indent = text.indent(at: content)
    guard !indent.isEmpty, !string.hasControls(except: "\n\t"),
      lines.first?.utf8.first?.isBlank == false,
      lines.last?.allSatisfy(\.isWhitespace) == false,
      !endsLine || span.upperBound < text.count
    else { return nil }
    let style = old.hasPrefix(">") && lines.count == 1 ? ">" : "|"
    let firstLine = style + (endsLine ? "" : "-") + header.comment
    let margin = String(indent.prefix { $0 == " " })
    let body = lines.map { $0.isEmpty ? "" : margin + $0 }
    return ([firstLine] + body).joined(separator: text.lineEnding(near: span.lowerBound))
  }
}

/// The first line of a block scalar: `|2- # comment`.
private struct BlockScalarHeader {
  let statesIndent: Bool

  /// All that follows the indicators.
  let comment: String

  init(at start: Int, in text: SourceText) {
    let end = text.skipping(from: start) { $0.isOne(of: "|>+-0123456789") }
    statesIndent = text.bytes[start..<end].contains(where: \.isDigit)
    comment = text.string(end..<text.lineEnd(at: start))
  }
}
