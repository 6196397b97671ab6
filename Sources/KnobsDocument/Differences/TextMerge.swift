/// Carries a change over to a version of the text that has changed in other places, byte for byte.
///
/// That keeps what values alone do not tell: a line's place, its spelling and its comment. The result may mean
/// anything, so the caller compares its values with those that it expects.
package struct TextMerge {
  /// What to do where both changes add text at the same place.
  package enum Tie {
    /// The change that is carried over was there first.
    case goFirst
    case giveUp
  }

  /// Past this many words, a run of changed lines is not searched for words that stayed.
  private static let wordLimit: Int = 2000

  private let base: SourceText
  private let changed: SourceText

  package init?(from base: [UInt8], to changed: [UInt8]) {
    guard let base = try? SourceText(decoding: base),
      let changed = try? SourceText(decoding: changed)
    else { return nil }
    self.base = base
    self.changed = changed
  }

  /// Nil if the two changes touch the same bytes, or the result does not parse.
  package func applied(to other: ConfigDocument, tie: Tie) -> ConfigDocument? {
    guard other.text.lineEnding(near: 0) == base.lineEnding(near: 0) else { return nil }
    let mine = splices(to: changed)
    let theirs = splices(to: other.text)
    for splice in mine {
      let first = theirs.partitionPoint { $0.range.upperBound >= splice.range.lowerBound }
      let near = theirs[first...].prefix { $0.range.lowerBound <= splice.range.upperBound }
      if near.contains(where: { collide(splice, $0, tie: tie) }) { return nil }
    }
    let ordered = (mine + theirs).sorted { $0.range.upperBound < $1.range.upperBound }
    let bytes = other.encoding.encode(base.applying(ordered))
    return try? ConfigDocument(bytes: bytes, format: other.format)
  }

  private func collide(_ mine: Splice, _ theirs: Splice, tie: Tie) -> Bool {
    guard tie == .giveUp else { return mine.range.overlaps(theirs.range) }
    return mine.range.lowerBound <= theirs.range.upperBound && theirs.range.lowerBound <= mine.range.upperBound
  }

  /// The changes from the base to `text`: by lines first, and within those by words.
  private func splices(to text: SourceText) -> [Splice] {
    let (oldLines, newLines) = (base.linesWithEnds, text.linesWithEnds)
    return Hunk.all(fromLines: oldLines, to: newLines).flatMap { lines in
      let oldSpan = Self.span(of: lines.old, in: oldLines, end: base.count)
      let newSpan = Self.span(of: lines.new, in: newLines, end: text.count)
      let (old, new) = (base.words(in: oldSpan), text.words(in: newSpan))
      let hunks = Hunk.all(from: old, to: new) { $0.count + $1.count > Self.wordLimit }
      return hunks.map { words in
        let replaced = Self.span(of: words.old, in: old, end: oldSpan.upperBound)
        return Splice(replaced, bytes: Array(new[words.new].joined()))
      }
    }
  }

  /// The bytes of some of the pieces that a text was cut into.
  private static func span(of range: Range<Int>, in pieces: [ArraySlice<UInt8>], end: Int) -> Range<Int> {
    func start(_ index: Int) -> Int { index < pieces.count ? pieces[index].startIndex : end }
    return start(range.lowerBound)..<start(range.upperBound)
  }
}

extension SourceText {
  /// The text cut into words, and the single signs between them.
  fileprivate func words(in span: Range<Int>) -> [ArraySlice<UInt8>] {
    var words: [ArraySlice<UInt8>] = []
    var start = span.lowerBound
    while start < span.upperBound {
      let wordEnd = skipping(from: start) { $0.isDottedKey || $0 >= 0x80 }
      let end = min(max(wordEnd, start + 1), span.upperBound)
      words.append(bytes[start..<end])
      start = end
    }
    return words
  }
}
