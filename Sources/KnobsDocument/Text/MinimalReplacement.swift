/// The one part in which two texts differ, for changing a value of several lines without writing the others anew.
struct MinimalReplacement {
  private static let attemptLimit: Int = 50

  private let old: String
  private let new: String

  /// `newLine` is what stands in the file for a line end of the value.
  init(from oldText: String, to newText: String, newLine: String) {
    let (before, after) = (Array(oldText), Array(newText))
    let hunk = Hunk(between: before, and: after)
    var (start, growth) = (hunk.old.lowerBound, 0)
    // An insertion needs a neighbour to be found by.
    if hunk.old.isEmpty, start > 0, !before[start - 1].isNewline {
      start -= 1
    } else if hunk.old.isEmpty, start < before.count {
      growth = 1
    }
    old = String(before[start..<hunk.old.upperBound + growth]).replacing("\n", with: newLine)
    new = String(after[start..<hunk.new.upperBound + growth]).replacing("\n", with: newLine)
  }

  /// A splice for each place that the part may stand at. The caller takes the one that reads back as intended.
  func splices(in span: Range<Int>, of text: SourceText) -> [Splice] {
    let length = old.utf8.count
    let starts = span.filter { length > 0 && $0 + length <= span.upperBound && text.has(old, at: $0) }
    return starts.suffix(Self.attemptLimit).map { Splice($0..<$0 + length, new) }
  }
}
