/// A list whose items are added, duplicated, moved and removed, each with an editor of your own.
///
/// ```swift
/// let list = BoundItems(new: Profile()) { profile in
///   let entry = BoundEntry()
///   entry <-> profile.name
///   return entry
/// }
/// list <-> config.profiles
/// ```
public final class BoundItems<Item: Equatable>: Widget, Bindable {
  private let content: CompoundControlState<[Identified<Item>], [Item]> = CompoundControlState([])
  private let lines: KeyedListBox<Item, ItemEditorRow> = KeyedListBox()
  private let makeNew: @MainActor () -> Item
  private var adder: Button?

  /// Makes an empty list. `new` is what Add Item adds, and `editor` makes the widget for one item, which moves with it.
  public init(
    new: @autoclosure @escaping @MainActor () -> Item, editor: @escaping @MainActor (Observable<Item>) -> Widget
  ) {
    makeNew = new
    super.init(adopting: makeBox(GTK_ORIENTATION_VERTICAL, spacing: 6))
    attach(binder)
    let adder = Button(ControlStrings.addItem) { [weak self] in self?.insert(new(), at: nil) }
    self.adder = adder
    addChild(lines)
    addChild(adder.withIcon("list-add-symbolic").aligned(x: .start))
    lines.follow(content.parts) { [weak self] number, item in
      self?.makeLine(number, around: editor(item))
    }
  }

  /// Binds this control to a model, and suppresses echoes.
  public var binder: Binder<[Item]> { content.binder }

  /// The items.
  public var boundValue: [Item] {
    get { entries.map(\.item) }
    set { content.show(numbered(newValue)) }
  }

  private var entries: [Identified<Item>] { content.parts.value }

  /// Equal items keep their lines. So do the others if they are as many as before, which means that they were edited.
  private func numbered(_ items: [Item]) -> [Identified<Item>] {
    var others = entries
    let known = items.map { item in
      others.firstIndex { $0.item == item }.map { others.remove(at: $0) }
    }
    let wereEdited = items.count == entries.count
    return zip(items, known).map { item, known in
      if let known { return known }
      return wereEdited ? Identified(number: others.removeFirst().number, item: item) : lines.numbering(item)
    }
  }

  private func makeLine(_ number: Int, around editor: Widget) -> ItemEditorRow {
    let line = ItemEditorRow(editor)
    line.up.onClick { [weak self] in self?.move(number, by: -1) }
    line.down.onClick { [weak self] in self?.move(number, by: 1) }
    line.duplicate.onClick { [weak self] in self?.duplicate(number) }
    line.remove.onClick { [weak self] in self?.remove(number) }
    RowDropTarget.add(
      to: line,
      if: { [weak self] in self?.number(of: $0) != nil },
      drop: { [weak self] in self?.drop($0, at: number, isBelow: $1) })
    content.parts.bind(to: line.up, \.isSensitive) { $0.first?.number != number }
    content.parts.bind(to: line.down, \.isSensitive) { $0.last?.number != number }
    return line
  }

  private func number(of line: Widget) -> Int? {
    entries.first { lines[$0.number] === line }?.number
  }

  private func drop(_ line: Widget, at other: Int, isBelow: Bool) {
    guard let source = number(of: line).flatMap(entries.index), let target = entries.index(of: other) else { return }
    let place = RowDropTarget.destination(ofItemAt: source, droppedAt: target, isBelow: isBelow)
    if place != source { content.change { $0.insert($0.remove(at: source), at: place) } }
  }

  private func insert(_ item: Item, at index: Int?) {
    let entry = lines.numbering(boundValue.withOwnID(item, new: makeNew))
    content.change { $0.insert(entry, at: index ?? $0.count) }
    lines[entry.number]?.focus()
  }

  private func duplicate(_ number: Int) {
    if let index = entries.index(of: number) {
      insert(entries[index].item, at: index + 1)
    }
  }

  private func remove(_ number: Int) {
    guard let index = entries.index(of: number) else { return }
    let next = entries.dropFirst(index + 1).first.flatMap { lines[$0.number] }
    (next?.remove ?? adder)?.focus()
    content.change { $0.remove(at: index) }
  }

  /// At either end the button is greyed out, and the keyboard must not be left on it.
  private func move(_ number: Int, by distance: Int) {
    guard let index = entries.index(of: number), entries.indices.contains(index + distance) else { return }
    content.change { $0.swapAt(index, index + distance) }
    guard let line = lines[number] else { return }
    let buttons = distance < 0 ? [line.up, line.down] : [line.down, line.up]
    buttons.first(where: \.isSensitive)?.focus()
  }
}

private final class ItemEditorRow: Box {
  let up: Button = Button(icon: "go-up-symbolic", name: ControlStrings.moveUp)
  let down: Button = Button(icon: "go-down-symbolic", name: ControlStrings.moveDown)
  let duplicate: Button = Button(icon: "edit-copy-symbolic", name: ControlStrings.duplicate)
  let remove: Button = Button(icon: "user-trash-symbolic", name: ControlStrings.remove)

  init(_ editor: Widget) {
    super.init(row: [])
    let tools = [up, down, duplicate, remove].map { $0.styled("flat") }
    append(DragHandle(of: self))
    append(editor, expands: true)
    append(Box(row: tools, spacing: 0).aligned(y: .center))
  }
}
