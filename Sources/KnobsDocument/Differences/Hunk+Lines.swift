/// The differences between two texts, in time that grows with their length and not with its square.
extension Hunk {
  typealias Line = ArraySlice<UInt8>

  /// A line that each text has once, by its place in both.
  private typealias Anchor = (old: Int, new: Int)

  /// A stretch of more lines than this is not compared line by line.
  private static let lineLimit: Int = 1000

  /// Long texts are cut at the lines that they share, and a long stretch between those counts as replaced whole.
  static func all(fromLines old: [Line], to new: [Line]) -> [Hunk] {
    let whole = Hunk(between: old, and: new)
    let isLong = whole.old.count + whole.new.count > lineLimit
    let anchors = isLong ? longestRun(of: whole.anchors(from: old, to: new)) : []
    var hunks: [Hunk] = []
    var start: Anchor = (whole.old.lowerBound, whole.new.lowerBound)
    for end in anchors + [(whole.old.upperBound, whole.new.upperBound)] {
      defer { start = (end.old + 1, end.new + 1) }
      guard start != end else { continue }
      let (before, after) = (Array(old[start.old..<end.old]), Array(new[start.new..<end.new]))
      hunks += all(from: before, to: after) { $0.count + $1.count > lineLimit }.map { hunk in
        Hunk(old: hunk.old.moved(by: start.old), new: hunk.new.moved(by: start.new))
      }
    }
    return hunks
  }

  /// In the order of the old text.
  private func anchors(from oldLines: [Line], to newLines: [Line]) -> [Anchor] {
    let (before, after) = (Self.placesOfSingleLines(oldLines[old]), Self.placesOfSingleLines(newLines[new]))
    return old.compactMap { place in
      guard before[oldLines[place]] != nil else { return nil }
      return after[oldLines[place]].map { (place, $0) }
    }
  }

  private static func placesOfSingleLines(_ lines: ArraySlice<Line>) -> [Line: Int] {
    let places = Dictionary(grouping: lines.indices) { lines[$0] }
    return places.compactMapValues { $0.count == 1 ? $0[0] : nil }
  }

  /// As many of the anchors as are in the same order in both texts.
  private static func longestRun(of anchors: [Anchor]) -> [Anchor] {
    // For each length, the anchor that ends a run of that length earliest; and for each anchor, the one before it.
    var ends: [Int] = []
    var predecessors: [Int?] = []
    for (index, anchor) in anchors.enumerated() {
      let length = ends.partitionPoint { anchors[$0].new > anchor.new }
      predecessors.append(length == 0 ? nil : ends[length - 1])
      if length == ends.count { ends.append(index) } else { ends[length] = index }
    }
    guard let last = ends.last else { return [] }
    return sequence(first: last) { predecessors[$0] }.reversed().map { anchors[$0] }
  }
}

extension Range<Int> {
  func moved(by distance: Int) -> Range<Int> {
    lowerBound + distance..<upperBound + distance
  }
}
