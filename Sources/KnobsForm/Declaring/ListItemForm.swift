import KnobsDescription
import KnobsDocument

/// What a row says about the items of its list.
@MainActor
struct ListItemForm<Root: Codable & Equatable, Item: Codable & Equatable>: ItemRows {
  enum Editor {
    /// An item is one value, and is edited in the list itself.
    case control(ValueKind, SettingDescription.ControlHint = .plain)
    case page([Group<Item>])
  }

  let keyPath: WritableKeyPath<Root, [Item]>
  let makeNew: @MainActor () -> Item
  let title: (Item) -> String
  var subtitle: ((Item) -> String)?
  let editor: Editor
  let template: ConfigValue?

  /// What an item that has no keys in the file is read as.
  let defaults: Item

  private let rows: [AnyRow<Item>]

  init(
    _ keyPath: WritableKeyPath<Root, [Item]>, new: @escaping @MainActor () -> Item,
    title: @escaping (Item) -> String, editor: Editor
  ) {
    self.keyPath = keyPath
    self.title = title
    self.editor = editor
    makeNew = new
    switch editor {
    case .control(let kind, _):
      (template, defaults) = (nil, new())
      rows = [AnyRow(Field(SettingDescription(row: "", kind: kind), \.self, key: nil))]
    case .page(let groups):
      (template, defaults) = (ConfigValue(encoding: new()), ConfigDecoder.blank(like: new()))
      rows = groups.flatMap(\.rows)
    }
  }

  var groups: [Group<Item>]? { if case .page(let groups) = editor { groups } else { nil } }
  var hasSecrets: Bool { rows.contains(where: \.hasSecrets) }

  func description(titled title: String) -> SettingDescription {
    guard case .control(let kind, let hint) = editor else { return SettingDescription(row: title, kind: .table) }
    return SettingDescription(row: title, kind: kind, controlHint: hint)
  }

  func placed(in root: Root, at key: ConfigPath, from source: ListItemFilter) -> [any KeyedRow] {
    var (items, places) = ([defaults], [0])
    if case .file(let decodingReport) = source {
      items = root[keyPath: keyPath]
      places = decodingReport.places(ofItemsIn: key, count: items.count)
    }
    return zip(items, places).flatMap { item, place in
      rows.placed(in: item, defaults: defaults, at: key.appending(.index(place)), from: source)
    }
  }
}
