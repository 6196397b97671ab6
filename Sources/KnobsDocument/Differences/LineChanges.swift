/// The lines in which a text differs from another, without any that they share.
package struct LineChanges: Sendable {
  /// In bytes: what goes from the old text, and how much comes in its place.
  package struct Span: Codable, Sendable {
    let start: Int
    let removed: Int
    let added: Int
  }

  package let spans: [Span]
  /// The new lines of all spans, one after another.
  package let addedBytes: [UInt8]

  package init(spans: [Span], addedBytes: [UInt8]) {
    self.spans = spans
    self.addedBytes = addedBytes
  }

  package init(from old: [UInt8], to new: [UInt8]) {
    let (oldLines, newLines) = (SourceText(old).linesWithEnds, SourceText(new).linesWithEnds)
    let hunks = Hunk.all(fromLines: oldLines, to: newLines)
    spans = hunks.map { hunk in
      let start = hunk.old.lowerBound < oldLines.count ? oldLines[hunk.old.lowerBound].startIndex : old.count
      return Span(start: start, removed: oldLines[hunk.old].joined().count, added: newLines[hunk.new].joined().count)
    }
    addedBytes = hunks.flatMap { newLines[$0.new].joined() }
  }

  /// Nil if they do not fit into that text.
  package func applied(to old: [UInt8]) -> [UInt8]? {
    var rest = addedBytes[...]
    var splices: [Splice] = []
    for span in spans {
      guard (0...old.count).contains(span.start), (0...old.count - span.start).contains(span.removed),
        (0...rest.count).contains(span.added)
      else { return nil }
      splices.append(Splice(span.start..<span.start + span.removed, bytes: Array(rest.prefix(span.added))))
      rest = rest.dropFirst(span.added)
    }
    return SourceText(old).applying(splices).bytes
  }

  /// The lines of the new text that are added or changed, counted from 1. A removal counts for the line above it.
  package func editedLines(of new: [UInt8]) -> [Int] {
    var (growth, offset, line) = (0, 0, 1)
    return spans.flatMap { span in
      let start = span.start + growth
      line += new[offset..<start].count { $0 == 0x0A }
      (offset, growth) = (start, growth + span.added - span.removed)
      guard span.added > 0 else { return line - 1...line - 1 }
      return line...line + new[start..<start + span.added - 1].count { $0 == 0x0A }
    }
  }
}
