import KnobsDescription
import KnobsDocument

/// The setting of a list. That of an item belongs to an index, not to the item that is there now.
final class ListSetting<Root: Codable & Equatable, Item: Codable & Equatable>: CollectionSetting<Root> {
  let form: ListItemForm<Root, Item>

  private var rows: [Int: ItemSetting<Root, Item>] = [:]

  init(_ field: Field<Root>, form: ListItemForm<Root, Item>, in scope: StructScope<Root>) {
    self.form = form
    super.init(field, in: scope)
    scope.value[form.keyPath].subscribe(self) { list, new, old in
      guard !list.rows.isEmpty else { return }
      let change = ListChange(from: old, to: new) { ListItemMatcher.Item(encoding: $0) }
      for (index, row) in list.rows where !change.keepsItem(at: index) {
        row.end()
        list.rows[index] = nil
      }
    }
  }

  var items: [Item] { scope.value.value[keyPath: form.keyPath] }

  override var availableActions: Set<AvailableAction> { super.availableActions.union([.addItem]) }

  override var memberTitles: [String] {
    items.enumerated().map { form.groups == nil ? form.title($1) : title(of: $1, at: $0) }
  }

  override func makeRows() -> [any Setting] {
    let items = items
    var placed: [(place: Int, row: any Setting)] = unreadableItems.map { ($0, withheldRow(at: $0)) }
    for (index, place) in places.enumerated() {
      placed.append((place, row(of: items[index], at: index)))
    }
    return placed.sorted { $0.place < $1.place }.map(\.row)
  }

  override func carryOut(_ action: SettingAction) throws(Refusal) -> ConfigPath? {
    guard case .addItem = action else { return try super.carryOut(action) }
    let index = items.count
    try rearrange { $0.append((items.withOwnID(form.makeNew(), new: form.makeNew), nil)) }
    return keyToEdit(at: index)
  }

  func key(ofItem index: Int) -> ConfigPath? {
    let places = places
    return places.indices.contains(index) ? key?.appending(.index(places[index])) : nil
  }

  /// Does something to the item at `index`, and returns the key to go to.
  func carryOut(_ action: SettingAction, onItem index: Int) throws(Refusal) -> ConfigPath? {
    guard items.indices.contains(index) else { return nil }
    switch action {
    case .reset:
      try rearrange { $0.remove(at: index) }
      return nil
    case .duplicate:
      try rearrange { $0.insert((items.withOwnID($0[index].item, new: form.makeNew), nil), at: index + 1) }
      return keyToEdit(at: index + 1)
    case .move(let distance) where items.indices.contains(index + distance):
      try rearrange { $0.insert($0.remove(at: index), at: index + distance) }
      return key(ofItem: index + distance)
    default:
      return nil
    }
  }

  private var places: [Int] {
    (model?.file.decodingReport ?? DecodingReport()).places(ofItemsIn: key ?? .root, count: items.count)
  }

  /// Each item comes with its place in the file, so that it takes its comments and its unknown keys along.
  private func rearrange(_ change: (inout [(item: Item, origin: Int?)]) -> Void) throws(Refusal) {
    let inFile = key.flatMap { model?.file.decodingReport.lists[$0]?.items.count } ?? 0
    var entries = zip(items, places).map { (item: $0, origin: $1 < inFile ? $1 : nil) }
    change(&entries)
    let intent = ChangeIntent(key: key, origins: entries.map(\.origin))
    try scope.change(intent: intent) { $0[keyPath: form.keyPath] = entries.map(\.item) }
  }

  /// The first row of an item's sub-page, or else the item's own.
  private func keyToEdit(at index: Int) -> ConfigPath? {
    guard items.indices.contains(index) else { return nil }
    let rows = row(of: items[index], at: index).page?.groups.flatMap(\.settings) ?? []
    return rows.firstNonNil(\.key) ?? key(ofItem: index)
  }

  private func title(of item: Item, at index: Int) -> String {
    let title = form.groups == nil ? "" : form.title(item)
    return title.allSatisfy(\.isWhitespace) ? style.itemName ?? GeneratedTitle.item(at: index) : title
  }

  /// An item that could be read without some of its values is known by its title, and offers to do without them.
  private func withheldRow(at place: Int) -> any Setting {
    guard let file = model?.file, let item = key?.appending(.index(place)), form.groups != nil else {
      return unreadableRow(at: .index(place))
    }
    let removals = file.problems.map(\.path).filter { $0 != item && $0.starts(with: item) }.map(ConfigEdit.remove)
    let rest = try? file.values.applying(removals)[item]
    guard !removals.isEmpty, let mended = rest.flatMap({ file.decoding.item($0, like: form.defaults) }) else {
      return unreadableRow(at: .index(place))
    }
    return unreadableRow(at: .index(place), title: title(of: mended, at: place), mending: removals)
  }

  /// An item that has been renamed gets a new row, and keeps those of its sub-page.
  private func row(of item: Item, at index: Int) -> ItemSetting<Root, Item> {
    let title = title(of: item, at: index)
    if let known = rows[index], known.title == title { return known }
    let row = ItemSetting(title, at: index, in: self, replacing: rows[index])
    rows[index] = row
    return row
  }
}
