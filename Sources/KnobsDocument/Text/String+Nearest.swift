extension String {
  /// The candidate that differs least, if it does so by no more than a slip of the hand.
  package func nearest(among candidates: [String]) -> String? {
    let own = Array(lowercased().utf8)
    let limit = Swift.min(3, (own.count + 1) / 4)
    let near = candidates.filter { abs($0.utf8.count - own.count) <= limit }
    let measured = near.map { (name: $0, distance: own.distance(to: Array($0.lowercased().utf8))) }
    return measured.filter { $0.distance <= limit }.min { $0.distance < $1.distance }?.name
  }
}

extension [UInt8] {
  /// How many bytes have to be added, dropped, replaced or swapped with their neighbour.
  fileprivate func distance(to other: [UInt8]) -> Int {
    var earlier: [Int] = []
    var last = [Int](0...other.count)
    for (row, byte) in enumerated() {
      var costs = [row + 1]
      for (column, wanted) in other.enumerated() {
        let replacing = last[column] + (byte == wanted ? 0 : 1)
        var cost = Swift.min(replacing, last[column + 1] + 1, costs[column] + 1)
        if row > 0, column > 0, byte == other[column - 1], self[row - 1] == wanted {
          cost = Swift.min(cost, earlier[column - 1] + 1)
        }
        costs.append(cost)
      }
      (earlier, last) = (last, costs)
    }
    return last[other.count]
  }
}
