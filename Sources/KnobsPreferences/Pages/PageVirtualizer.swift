/// Where the items of a page lie, and which of them have widgets. It knows nothing of GTK.
struct PageVirtualizer {
  /// The height of an item that has never had a widget.
  static let estimate: Double = 60

  /// A page of no more items than this is built whole, so that a screen reader finds all of it.
  private static let shortPage: Int = 40

  /// How far beyond the view items are kept ready.
  private static let reach: Double = 240

  var heights: [Double] = []

  /// The items that have widgets while the part `view` of the page is on screen.
  func existingItems(in view: ClosedRange<Double>) -> Range<Int> {
    guard heights.count > Self.shortPage else { return heights.indices }
    return items(in: view.lowerBound - Self.reach...view.upperBound + Self.reach)
  }

  /// The items that lie in `part`, if only in part. Beyond the end of the page, that is the last one.
  func items(in part: ClosedRange<Double>) -> Range<Int> {
    guard !heights.isEmpty else { return 0..<0 }
    return item(at: part.lowerBound)..<item(at: part.upperBound) + 1
  }

  func height(of items: Range<Int>) -> Double {
    heights[items].reduce(0, +)
  }

  private func item(at position: Double) -> Int {
    var bottom = 0.0
    for (index, height) in heights.enumerated() {
      bottom += height
      if position < bottom { return index }
    }
    return heights.count - 1
  }
}
