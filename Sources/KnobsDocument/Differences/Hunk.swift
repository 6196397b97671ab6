/// A stretch in which two lists differ: where it lies in each.
struct Hunk {
  var old: Range<Int>
  var new: Range<Int>
}

extension Hunk {
  /// All that lies between the common start and the common end of two lists.
  init<Element: Equatable>(between old: [Element], and new: [Element]) {
    let head = zip(old, new).prefix(while: ==).count
    let ends = zip(old[head...].reversed(), new[head...].reversed())
    let tail = ends.prefix(while: ==).count
    self.init(old: head..<old.count - tail, new: head..<new.count - tail)
  }

  /// The smallest hunks that turn `old` into `new`, or a single one where finding them `isTooCostly`.
  static func all<Element: Equatable>(
    from old: [Element], to new: [Element],
    unless isTooCostly: ([Element], [Element]) -> Bool
  ) -> [Hunk] {
    // The standard library's algorithm is quadratic at worst, so it only sees what lies between the common ends.
    let whole = Hunk(between: old, and: new)
    let (before, after) = (Array(old[whole.old]), Array(new[whole.new]))
    guard !isTooCostly(before, after) else { return [whole] }
    let head = whole.old.lowerBound
    var removed: Set<Int> = []
    var inserted: Set<Int> = []
    for change in after.difference(from: before) {
      switch change {
      case .remove(let offset, _, _): removed.insert(head + offset)
      case .insert(let offset, _, _): inserted.insert(head + offset)
      }
    }
    var hunks: [Hunk] = []
    var (left, right) = (head, head)
    while left < whole.old.upperBound || right < whole.new.upperBound {
      let (leftStart, rightStart) = (left, right)
      while removed.contains(left) { left += 1 }
      while inserted.contains(right) { right += 1 }
      if left > leftStart || right > rightStart {
        hunks.append(Hunk(old: leftStart..<left, new: rightStart..<right))
      }
      (left, right) = (left + 1, right + 1)
    }
    return hunks
  }
}
