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
  private let content: Compound<[Item], [Item]> = Compound([])
  private let lines: Lines<ItemLine> = Lines()
  private var adder: Button?

  /// Makes an empty list. `new` is what Add Item adds, and `editor` makes the widget for the item at one position.
  public init(
    new: @autoclosure @escaping @MainActor () -> Item, editor: @escaping @MainActor (Observable<Item>) -> Widget
  ) {
    super.init(adopting: makeBox(GTK_ORIENTATION_VERTICAL, spacing: 6))
    attach(binder)
    let adder = Button(ControlText.addItem) { [weak self] in self?.add(new()) }
    self.adder = adder
    addChild(lines)
    addChild(adder.withIcon("list-add-symbolic").aligned(x: .start))
    lines.follow(count: content.parts.map(\.count)) { [weak self] index in
      self?.makeLine(at: index, editor: editor)
    }
  }

  /// The keeper of this control's binding.
  public var binder: Binder<[Item]> { content.binder }

  /// The items.
  public var boundValue: [Item] {
    get { content.parts.value }
    set { content.show(newValue) }
  }

  private func makeLine(at index: Int, editor: (Observable<Item>) -> Widget) -> ItemLine {
    let line = ItemLine(editor(content.parts[index]))
    line.up.onClick { [weak self] in self?.move(index, to: index - 1) }
    line.down.onClick { [weak self] in self?.move(index, to: index + 1) }
    line.duplicate.onClick { [weak self] in self?.duplicate(index) }
    line.remove.onClick { [weak self] in self?.remove(index) }
    line.up.isSensitive = index > 0
    content.parts.bind(to: line.down, \.isSensitive) { index + 1 < $0.count }
    return line
  }

  private func add(_ item: Item) {
    content.change { $0.append(item) }
    lines[boundValue.count - 1]?.focus()
  }

  private func duplicate(_ index: Int) {
    guard boundValue.indices.contains(index) else { return }
    content.change { $0.insert($0[index], at: index + 1) }
    lines[index + 1]?.focus()
  }

  private func remove(_ index: Int) {
    guard boundValue.indices.contains(index) else { return }
    if index == boundValue.count - 1 { adder?.focus() }
    content.change { $0.remove(at: index) }
  }

  /// The keyboard goes along with the item, so that the move can be repeated.
  private func move(_ index: Int, to target: Int) {
    guard [index, target].allSatisfy(boundValue.indices.contains) else { return }
    content.change { $0.swapAt(index, target) }
    guard let line = lines[target] else { return }
    let buttons = target < index ? [line.up, line.down] : [line.down, line.up]
    buttons.first(where: \.isSensitive)?.focus()
  }
}

private final class ItemLine: Box {
  let up: Button = Button(icon: "go-up-symbolic", name: ControlText.moveUp)
  let down: Button = Button(icon: "go-down-symbolic", name: ControlText.moveDown)
  let duplicate: Button = Button(icon: "edit-copy-symbolic", name: ControlText.duplicate)
  let remove: Button = Button(icon: "user-trash-symbolic", name: ControlText.remove)

  init(_ editor: Widget) {
    super.init(row: [])
    let tools = [up, down, duplicate, remove].map { $0.styled("flat") }
    append(editor, expands: true)
    append(Box(row: tools, spacing: 0).aligned(y: .center))
  }
}
