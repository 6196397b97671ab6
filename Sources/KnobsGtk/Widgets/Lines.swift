/// A column that always has as many lines as a list has items.
final class Lines<Line: Widget>: Box {
  private var lines: [Line] = []

  init() {
    super.init(column: [])
  }

  subscript(index: Int) -> Line? { lines.indices.contains(index) ? lines[index] : nil }

  func follow(count: Derived<Int>, makeLine: @escaping @MainActor (_ index: Int) -> Line?) {
    count.observe(on: self) { column, count in
      while column.lines.count > count { column.lines.popLast()?.destroy() }
      while column.lines.count < count, !column.isDestroyed {
        guard let line = makeLine(column.lines.count) else { return }
        column.lines.append(line)
        column.append(line)
      }
    }
  }
}
