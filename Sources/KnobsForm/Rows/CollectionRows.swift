import KnobsDescription
import KnobsDocument

/// A row for a list of strings or numbers, whose items are edited, added, removed and moved on a sub-page.
public struct ListRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for an array of strings.
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, [String]>, description: String? = nil, key: String? = nil
  ) {
    let row = SettingDescription(row: title, help: description, kind: .list)
    let field = Field(row, keyPath, key: key, probes: [[], textProbes])
    let form = ListItemForm(keyPath, new: { "" }, title: { $0 }, editor: .control(.text))
    body = AnyRow(field) { ListSetting(field, form: form, in: $0) }
  }

  /// Makes a row for an array of whole numbers, each in `range`.
  public init<Number: FixedWidthInteger & Codable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, [Number]>, in range: ClosedRange<Number> = .min ... .max,
    description: String? = nil, key: String? = nil
  ) {
    let row = SettingDescription(row: title, help: description, kind: .list)
    let first = min(max(0, range.lowerBound), range.upperBound)
    let field = Field(row, keyPath, key: key, probes: [[], [first]])
    let form = ListItemForm(keyPath, new: { first }, title: { "\($0)" }, editor: .control(.integer(in: range)))
    var body = AnyRow(field) { ListSetting(field, form: form, in: $0) }
    body.items = form
    self.body = body
  }
}

/// A row for a list of structs. Its sub-page adds, duplicates, removes and moves them, and each has a sub-page too.
///
/// ```swift
/// ItemsRow("Profiles", \.profiles, new: Profile(), title: \.name) {
///   Group { TextRow("Name", \.name) }
/// }
/// ```
public struct ItemsRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row whose items are edited in `groups`.
  ///
  /// `new` is what Add Item adds. Unless the items have `HasDefaults`, it also gives the fields that one in the file
  /// lacks, but for optional ones.
  public init<Item: Codable & Equatable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, [Item]>, new: @autoclosure @escaping @MainActor () -> Item,
    title itemTitle: @escaping (Item) -> String, description: String? = nil, key: String? = nil,
    @FormBuilder<Group<Item>> groups: () -> [Group<Item>]
  ) {
    let row = SettingDescription(row: title, help: description, kind: .list)
    let field = Field(row, keyPath, key: key, probes: [[], [new()]])
    let form = ListItemForm(keyPath, new: new, title: itemTitle, editor: .page(groups()))
    var body = AnyRow(field) { ListSetting(field, form: form, in: $0) }
    body.items = form
    self.body = body
  }
}

/// A row for names with a text each, which are added, renamed and removed on a sub-page.
public struct DictionaryRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a dictionary of strings.
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, [String: String]>, description: String? = nil,
    key: String? = nil
  ) {
    let row = SettingDescription(row: title, help: description, kind: .table)
    let field = Field(row, keyPath, key: key, probes: [[:], ["a": "a"]])
    body = AnyRow(field) { DictionarySetting(field, keyPath, in: $0) }
  }
}

/// A row for a set, with a check box for each choice on a sub-page.
public struct SetRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for any number of `choices`. `label` words each for the user.
  public init<Member: Codable & Hashable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, Set<Member>>, choices: [Member], description: String? = nil,
    key: String? = nil, label: @escaping (Member) -> String = { "\($0)" }
  ) {
    let row = SettingDescription(row: title, help: description, kind: .list)
    let field = Field(row, keyPath, key: key, probes: [[], Set(choices)])
    body = AnyRow(field) { SetSetting(field, keyPath, choices: choices, label: label, in: $0) }
  }
}
