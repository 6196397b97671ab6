import KnobsDocument

/// The control of a list of strings: a line for each item, with buttons to move and remove it, and one to add another.
final class ListEditor: Box {
  private struct Line {
    let box: Box
    let entry: BoundEntry
    let down: Button
  }

  private let title: String
  private let items: Observable<[ConfigValue]>
  private let column: Box = Box(column: [])
  private var lines: [Line] = []

  init(title: String, value: Observable<ConfigValue?>) {
    self.title = title
    items = value.map(get: { $0?.list ?? [] }, set: { $0 = .list($1) })
    super.init(column: [column])
    let add = Button("Add") { [weak self] in self?.change({ $0.append(.string("")) }, focusing: .max) }
    add.accessibleName = "Add to \(title)"
    append(add.aligned(x: GTK_ALIGN_START))
    items.map(\.count).observe(on: self) { editor, count in editor.showLines(count) }
  }

  /// A line belongs to an index, not to an item, so only the number of lines has to follow the list.
  private func showLines(_ count: Int) {
    guard !isDestroyed else { return }
    while lines.count > count { lines.popLast()?.box.destroy() }
    while lines.count < count { lines.append(makeLine(at: lines.count)) }
    for (index, line) in lines.enumerated() { line.down.isSensitive = index < count - 1 }
    column.isVisible = count > 0
  }

  private func makeLine(at index: Int) -> Line {
    let name = "\(title) \(index + 1)"
    let entry = BoundEntry()
    entry.accessibleName = name
    entry.bind(to: items[index], through: .text(isOptional: false))
    let up = Button(icon: "go-up-symbolic", name: "Move \(name) Up") { [weak self] in self?.move(index, to: index - 1) }
    let down = Button(icon: "go-down-symbolic", name: "Move \(name) Down") { [weak self] in
      self?.move(index, to: index + 1)
    }
    let remove = Button(icon: "user-trash-symbolic", name: "Remove \(name)") { [weak self] in
      self?.change({ if $0.indices.contains(index) { $0.remove(at: index) } }, focusing: index)
    }
    up.isSensitive = index > 0
    let box = Box(row: [], spacing: 0).styled("linked")
    box.append(entry, expands: true)
    for button in [up, down, remove] { box.append(button) }
    column.append(box)
    return Line(box: box, entry: entry, down: down)
  }

  private func move(_ index: Int, to destination: Int) {
    change({ if $0.indices.contains(max(index, destination)) { $0.swapAt(index, destination) } }, focusing: destination)
  }

  private func change(_ body: (inout [ConfigValue]) -> Void, focusing index: Int) {
    for line in lines { line.entry.binder.committed() }
    body(&items.value)
    if let line = lines.indices.contains(index) ? lines[index] : lines.last { line.entry.focus() } else { focus() }
  }
}
