import KnobsDescription
import KnobsDocument

/// One item of a list: a text, or the way to the sub-page of a struct.
final class ItemSetting<Root: Codable & Equatable, Item: Codable & Equatable>: FieldSetting<Item> {
  private weak var list: ListSetting<Root, Item>?
  private let index: Int
  private let contents: GroupSettings<Item>?

  /// Whether its index may have come to mean another item, which an edit that is still under way must not reach.
  private let hasEnded: Observable<Bool>

  init(_ title: String, at index: Int, in list: ListSetting<Root, Item>, replacing earlier: ItemSetting?) {
    self.list = list
    self.index = index
    let (keyPath, defaults) = (list.form.keyPath, list.form.defaults)
    let hasEnded = earlier?.hasEnded ?? Observable(false)
    self.hasEnded = hasEnded
    let scope = StructScope<Item>(
      in: list.scope, defaults: { defaults }, key: { [weak list] in list?.key(ofItem: index) },
      get: { $0[keyPath: keyPath].dropFirst(index).first ?? defaults },
      set: { if !hasEnded.value, $0[keyPath: keyPath].indices.contains(index) { $0[keyPath: keyPath][index] = $1 } })
    contents = earlier?.contents ?? list.form.groups.map { GroupSettings($0, in: scope) }
    let description = list.form.description(titled: title)
    super.init(Field(description, \.self, key: nil), in: scope)
    (style.unit, style.placeholder) = contents == nil ? (list.style.unit, list.style.placeholder) : (nil, nil)
    style.appliesOnCommit = list.style.appliesOnCommit
  }

  func end() {
    hasEnded <~ true
  }

  override var provenance: SettingProvenance { .item }
  override var keys: [ConfigPath] { scope.key().map { [$0] } ?? [] }
  override var defaultValue: ConfigValue? { nil }

  override var facts: [SettingFact] { list?.form.subtitle.map { [.summary($0(scope.value.value))] } ?? [] }

  override var position: ItemPosition? { list.map { ItemPosition(index: index, count: $0.items.count) } }

  override var page: Form.Page? {
    guard let contents else { return nil }
    return Form.Page(title: title, owner: self) { _ in contents.groups() }
  }

  override var availableActions: Set<AvailableAction> {
    (position?.moves ?? []).union([.reset, .duplicate])
  }

  override func carryOut(_ action: SettingAction) throws(Refusal) -> ConfigPath? {
    try list?.carryOut(action, onItem: index)
  }
}
