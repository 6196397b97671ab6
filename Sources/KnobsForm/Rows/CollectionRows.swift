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
    body = Self.texts(title, keyPath, help: description, key: key, hint: .plain)
  }

  /// Makes a row for an array of paths, which can be typed or picked.
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, [String]>, choosesFolder: Bool, description: String? = nil,
    key: String? = nil
  ) {
    body = Self.texts(title, keyPath, help: description, key: key, hint: choosesFolder ? .folder : .file)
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
    body = AnyRow(field, items: form)
  }

  private static func texts(
    _ title: String, _ keyPath: WritableKeyPath<Root, [String]>, help: String?, key: String?,
    hint: SettingDescription.ControlHint
  ) -> AnyRow<Root> {
    let field = Field(
      SettingDescription(row: title, help: help, kind: .list), keyPath, key: key, probes: [[], textProbes])
    let form = ListItemForm(keyPath, new: { "" }, title: { $0 }, editor: .control(.text, hint))
    return AnyRow(field) { ListSetting(field, form: form, in: $0) }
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
    title itemTitle: @escaping (Item) -> String, subtitle: ((Item) -> String)? = nil, description: String? = nil,
    key: String? = nil,
    @FormBuilder<Group<Item>> groups: () -> [Group<Item>]
  ) {
    let row = SettingDescription(row: title, help: description, kind: .list)
    let field = Field(row, keyPath, key: key, probes: [[], [new()]])
    var form = ListItemForm(keyPath, new: new, title: itemTitle, editor: .page(groups()))
    form.subtitle = subtitle
    body = AnyRow(field, items: form)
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

extension AnyRow {
  /// A row for a list whose items have limits of their own.
  fileprivate init<Item>(_ field: Field<Root>, items: ListItemForm<Root, Item>) {
    self.init(field) { ListSetting(field, form: items, in: $0) }
    self.items = items
  }
}
