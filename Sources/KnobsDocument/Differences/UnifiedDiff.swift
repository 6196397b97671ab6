/// The difference between two texts in the format of `diff -u`.
///
/// Where it shows dots for a secret, its headers are of a kind that `patch` does not take.
package struct UnifiedDiff: CustomStringConvertible {
  /// One of the two texts.
  private struct Side {
    let masked: MaskedText
    let lines: [ArraySlice<UInt8>]

    init(_ masked: MaskedText) {
      self.masked = masked
      lines = masked.text.linesWithEnds
    }

    func shown(_ numbers: Range<Int>, after mark: String) -> [Line] {
      lines[numbers].map { line in
        let (bytes, isMasked) = masked.shown(line.indices)
        let ending = line.last == "\n" ? "" : "\n\\ No newline at end of file\n"
        return (mark + String(decoding: bytes, as: UTF8.self) + ending, isMasked)
      }
    }
  }

  private typealias Line = (text: String, isMasked: Bool)
  private typealias Section = (extents: String, lines: [Line])

  private let name: String
  /// How many unchanged lines stand around a change.
  private let context: Int
  private let old: Side
  private let new: Side
  private let hunks: [Hunk]

  init(from old: MaskedText, to new: MaskedText, name: String, context: Int) {
    self.name = name
    self.context = context
    self.old = Side(old)
    self.new = Side(new)
    hunks = Hunk.all(fromLines: self.old.lines, to: self.new.lines)
  }

  /// Empty when the texts are the same.
  package var description: String { text(of: sections(context: context)) }

  /// The diff with as many lines around its changes as hold no secret. Nil if a changed line holds one.
  package var patch: String? {
    let attempts = (0...context).reversed().lazy.map(sections)
    return attempts.first { !Self.isMasked($0) }.map(text)
  }

  private static func isMasked(_ sections: [Section]) -> Bool {
    sections.contains { $0.lines.contains(where: \.isMasked) }
  }

  private func text(of sections: [Section]) -> String {
    guard !sections.isEmpty else { return "" }
    let start = Self.isMasked(sections) ? "@@ masked" : "@@"
    let parts = sections.map { "\(start) \($0.extents) @@\n" + $0.lines.map(\.text).joined() }
    return "--- \(name)\n+++ \(name)\n" + parts.joined()
  }

  private func sections(context: Int) -> [Section] {
    var groups: [[Hunk]] = []
    for hunk in hunks {
      let previousEnd = groups.last?.last?.old.upperBound
      if let previousEnd, hunk.old.lowerBound - previousEnd <= 2 * context {
        groups[groups.count - 1].append(hunk)
      } else {
        groups.append([hunk])
      }
    }
    return groups.map { section(of: $0, context: context) }
  }

  /// Hunks that lie close together, with the lines between and around them.
  private func section(of hunks: [Hunk], context: Int) -> Section {
    guard let first = hunks.first, let last = hunks.last else { return ("", []) }
    let above = min(context, first.old.lowerBound)
    let below = min(context, old.lines.count - last.old.upperBound)
    let oldLines = first.old.lowerBound - above..<last.old.upperBound + below
    let newLines = first.new.lowerBound - above..<last.new.upperBound + below
    var lines: [Line] = []
    var position = (old: oldLines.lowerBound, new: newLines.lowerBound)
    for hunk in hunks {
      lines += unchanged(position.old..<hunk.old.lowerBound, position.new..<hunk.new.lowerBound)
      lines += old.shown(hunk.old, after: "-") + new.shown(hunk.new, after: "+")
      position = (hunk.old.upperBound, hunk.new.upperBound)
    }
    lines += unchanged(position.old..<oldLines.upperBound, position.new..<newLines.upperBound)
    return ("-\(Self.extent(of: oldLines)) +\(Self.extent(of: newLines))", lines)
  }

  /// A line may be known for a secret on one side only, as when the other is broken.
  private func unchanged(_ oldLines: Range<Int>, _ newLines: Range<Int>) -> [Line] {
    zip(old.shown(oldLines, after: " "), new.shown(newLines, after: " ")).map { $0.isMasked ? $0 : $1 }
  }

  private static func extent(of lines: Range<Int>) -> String {
    switch lines.count {
    case 0: "\(lines.lowerBound),0"
    case 1: "\(lines.lowerBound + 1)"
    default: "\(lines.lowerBound + 1),\(lines.count)"
    }
  }
}
