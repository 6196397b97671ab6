/// The difference between two texts in the format of `diff -u`.
package struct UnifiedDiff: CustomStringConvertible {
  private static let context: Int = 3

  private let name: String
  private let old: [ArraySlice<UInt8>]
  private let new: [ArraySlice<UInt8>]

  package init(from oldText: String, to newText: String, name: String) {
    self.name = name
    old = SourceText(oldText).linesWithEnds
    new = SourceText(newText).linesWithEnds
  }

  /// Empty when the texts are the same.
  package var description: String {
    var sections: [[Hunk]] = []
    for hunk in Hunk.all(fromLines: old, to: new) {
      let previousEnd = sections.last?.last?.old.upperBound
      if let previousEnd, hunk.old.lowerBound - previousEnd <= 2 * Self.context {
        sections[sections.count - 1].append(hunk)
      } else {
        sections.append([hunk])
      }
    }
    guard !sections.isEmpty else { return "" }
    return "--- \(name)\n+++ \(name)\n" + sections.map(text).joined()
  }

  /// Hunks that lie close together, with the lines between and around them.
  private func text(of hunks: [Hunk]) -> String {
    guard let first = hunks.first, let last = hunks.last else { return "" }
    let above = min(Self.context, first.old.lowerBound)
    let below = min(Self.context, old.count - last.old.upperBound)
    let oldLines = first.old.lowerBound - above..<last.old.upperBound + below
    let newLines = first.new.lowerBound - above..<last.new.upperBound + below
    var text = "@@ -\(Self.extent(of: oldLines)) +\(Self.extent(of: newLines)) @@\n"
    var position = oldLines.lowerBound
    for hunk in hunks {
      text += Self.marked(old[position..<hunk.old.lowerBound], with: " ")
      text += Self.marked(old[hunk.old], with: "-")
      text += Self.marked(new[hunk.new], with: "+")
      position = hunk.old.upperBound
    }
    return text + Self.marked(old[position..<oldLines.upperBound], with: " ")
  }

  private static func extent(of lines: Range<Int>) -> String {
    switch lines.count {
    case 0: "\(lines.lowerBound),0"
    case 1: "\(lines.lowerBound + 1)"
    default: "\(lines.lowerBound + 1),\(lines.count)"
    }
  }

  private static func marked(_ lines: ArraySlice<ArraySlice<UInt8>>, with mark: String) -> String {
    var text = ""
    for line in lines {
      text += mark + String(decoding: line, as: UTF8.self)
      if line.last != "\n" { text += "\n\\ No newline at end of file\n" }
    }
    return text
  }
}
