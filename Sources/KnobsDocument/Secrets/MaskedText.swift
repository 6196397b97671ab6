import KnobsText

/// A file's text, and the parts of it that must not be shown: in values that count or do not, in comments, and in lines
/// that are not understood.
struct MaskedText {
  /// A key, a header or a plain value, wherever it stands.
  private struct Piece {
    let span: Range<Int>
    var covers: [Range<Int>] = []
    /// What stands behind a secret is often the one before it.
    var hidesComments: Bool = false
    var isChanged: Bool = false
  }

  let text: SourceText

  /// In ascending order, and apart from each other.
  private var covers: [(range: Range<Int>, isChanged: Bool)] = []

  /// Nothing is known of the values of a broken or a foreign file, so it is judged by the look of its lines.
  init(of bytes: [UInt8], as document: ConfigDocument?, by masker: SecretMasker, since earlier: ConfigValue? = nil) {
    text = document?.text ?? SourceText(decodingIfPossible: bytes)
    guard masker.isOn else { return }
    let masker = masker.following(document)
    var pieces: [Piece] = []
    document?.root.walkWritten { path, node in
      pieces += self.pieces(of: node, at: path, by: masker) {
        earlier?[path].map { $0 != document?.value[path] } ?? false
      }
    }
    pieces.sort { $0.span.lowerBound < $1.span.lowerBound }
    var (offset, isBehindSecret) = (0, false)
    for piece in pieces + [Piece(span: text.count..<text.count)] {
      let gap = offset..<max(offset, piece.span.lowerBound)
      cover(gap, isBehindSecret: isBehindSecret, by: masker)
      covers += piece.covers.map { ($0, piece.isChanged) }
      isBehindSecret = piece.hidesComments || (isBehindSecret && !text.spansLines(gap))
      offset = max(offset, piece.span.upperBound)
    }
    for commented in document?.commentedDefaults ?? [] where masker.hidesAll(at: commented.path) {
      coverValue(inCommentAt: commented.offset, by: masker)
    }
    joinCovers()
  }

  /// A text of which nothing may be shown.
  init(hidingAllOf bytes: [UInt8]) {
    text = SourceText(decodingIfPossible: bytes)
    covers = [(0..<text.count, false)]
  }

  /// The hidden parts, as they are written.
  /// The same with dots only for those of its secrets that another text has too.
  func hidingOnlySecrets(of other: MaskedText) -> MaskedText {
    let known = Set(other.secrets)
    var masked = self
    masked.covers.removeAll { !known.contains(text.string($0.range)) }
    return masked
  }

  var secrets: [String] { covers.map { text.string($0.range) } }

  /// One of the text's lines as it is shown. A secret that takes several lines has dots on each.
  func shown(_ line: Range<Int>) -> (bytes: [UInt8], isMasked: Bool) {
    let end = max(line.lowerBound, text.skippingBack(from: line.upperBound, while: \.isLineEnd))
    var bytes: [UInt8] = []
    var copied = line.lowerBound
    let first = covers.partitionPoint { $0.range.upperBound > line.lowerBound }
    for cover in covers[first...].prefix(while: { $0.range.lowerBound < end }) {
      let hidden = cover.range.clamped(to: copied..<end)
      guard !hidden.isEmpty else { continue }
      bytes += text.bytes[copied..<hidden.lowerBound] + SecretNames.mask.utf8
      if cover.isChanged { bytes += (" " + tr("(changed)")).utf8 }
      copied = hidden.upperBound
    }
    return (bytes + text.bytes[copied..<line.upperBound], copied > line.lowerBound)
  }

  private func pieces(of node: Node, at path: ConfigPath, by masker: SecretMasker, isChanged: () -> Bool) -> [Piece] {
    let headers = node.layout == .block && node.yaml == nil ? [node.span] + node.laterHeaders : []
    let names = (headers + [node.keySpan].compactMap { $0 }).map { span in
      Piece(span: span, covers: masker.secrets(in: text, within: span, as: .value))
    }
    if node.alias != nil { return names + [Piece(span: node.span, hidesComments: masker.hidesAll(at: path))] }
    guard let value = node.scalar else { return names }
    let isSwitch = value.bool != nil || value.string.map(BooleanWord.isSwitch) == true
    guard !isSwitch, masker.hides(value, at: path) else { return names + [Piece(span: node.span)] }
    let keys = names.map { Piece(span: $0.span, covers: $0.covers, hidesComments: true) }
    let covers = masker.hidesWhole(value.plainText.utf8, at: path) ? whole(of: node) : parts(of: node, by: masker)
    return keys + [Piece(span: node.span, covers: covers, hidesComments: true, isChanged: isChanged())]
  }

  private func whole(of node: Node) -> [Range<Int>] {
    if node.value.couldBeSecret, node.tag == nil { return [node.span] }
    // To YAML, a password that starts with ! or & is no value but a tag or an anchor.
    return node.propertiesStart.map { [$0..<node.span.upperBound] } ?? []
  }

  /// With escapes, the text may not show where in a value its secrets are.
  private func parts(of node: Node, by masker: SecretMasker) -> [Range<Int>] {
    let found = masker.secrets(in: text, within: inside(node.span), as: .value)
    let count = masker.secrets(in: SourceText(node.value.plainText), as: .value).count
    return found.count == count ? found : [node.span]
  }

  /// The name of a commented-out setting may tell nothing, where its table or its schema does.
  private mutating func coverValue(inCommentAt offset: Int, by masker: SecretMasker) {
    let spotter = SecretScanner(text: text, kind: masker.kindOfLines) { _, _ in true }
    covers += spotter.secrets(in: offset..<text.lineEnd(at: offset)).map { ($0, false) }
  }

  private mutating func joinCovers() {
    let sorted = covers.sorted { $0.range.lowerBound < $1.range.lowerBound }
    covers = []
    for cover in sorted {
      guard let last = covers.last, cover.range.lowerBound < last.range.upperBound else {
        covers.append(cover)
        continue
      }
      let end = max(last.range.upperBound, cover.range.upperBound)
      covers[covers.count - 1] = (last.range.lowerBound..<end, last.isChanged || cover.isChanged)
    }
  }

  private func inside(_ span: Range<Int>) -> Range<Int> {
    text.bytes[span].withoutQuotes("\"'").indices
  }

  private mutating func cover(_ gap: Range<Int>, isBehindSecret: Bool, by masker: SecretMasker) {
    var rest = gap
    let line = text.bytes[gap].prefix { !$0.isLineEnd }.indices
    let marks = masker.format.syntax.commentMarks
    if isBehindSecret, let start = line.first(where: { text.mark(among: marks, at: $0) != nil }) {
      let close = text.has("/*", at: start) ? (start + 2..<gap.upperBound).first { text.has("*/", at: $0) } : nil
      let end = max(close ?? 0, line.upperBound)
      let first = text.skipping(from: start) { $0.isOne(of: "#;/* \t") }
      if first < end { covers.append((first..<end, false)) }
      rest = end..<gap.upperBound
    }
    covers += masker.secrets(in: text, within: rest, as: masker.kindOfLines).map { ($0, false) }
  }
}
