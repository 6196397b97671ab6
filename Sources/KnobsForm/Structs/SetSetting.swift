import KnobsDescription
import KnobsDocument

/// The setting of a set, whose sub-page has a check box for each choice.
final class SetSetting<Root: Codable & Equatable, Member: Codable & Hashable>: CollectionSetting<Root> {
  private let set: WritableKeyPath<Root, Set<Member>>
  private let label: (Member) -> String

  /// The choices, and then the members that are none of them. Those stay, so that they can be ticked again.
  private var offered: [Member]
  private var rows: [Member: SetMemberSetting<Root>] = [:]

  init(
    _ field: Field<Root>, _ keyPath: WritableKeyPath<Root, Set<Member>>, choices: [Member],
    label: @escaping (Member) -> String, in scope: StructScope<Root>
  ) {
    set = keyPath
    offered = choices.uniqued()
    self.label = label
    super.init(field, in: scope)
  }

  override var memberTitles: [String] { (offered.filter(members.contains) + others).map(label) }

  override func makeRows() -> [any Setting] {
    offered += others
    return offered.map(row) + unreadableItems.map { unreadableRow(at: .index($0)) }
  }

  private var members: Set<Member> { scope.value.value[keyPath: set] }
  private var others: [Member] {
    members.subtracting(offered).sorted { label($0) < label($1) }
  }

  private func row(for member: Member) -> any Setting {
    let description = SettingDescription(row: label(member), kind: .toggle, controlHint: .checkBox)
    let isMember = set.appending(path: \Set<Member>.[has: member])
    let row = rows[member] ?? SetMemberSetting(Field(description, isMember, key: nil), of: self)
    rows[member] = row
    return row
  }
}

/// Whether a set has one choice. It counts as set where that differs from the default.
private final class SetMemberSetting<Root: Codable & Equatable>: FieldSetting<Root> {
  private weak var set: StructSetting?

  init(_ field: Field<Root>, of set: FieldSetting<Root>) {
    self.set = set
    super.init(field, in: set.scope)
  }

  override var keys: [ConfigPath] { self.set?.keys ?? [] }
  override var origin: ValueOrigin { currentValue == defaultValue ? .byDefault : .file }
  override var nameInMessages: String? { self.set?.nameInMessages }
  override var problem: SettingProblem? { nil }
  override var facts: [SettingFact] { [] }

  override func carryOut(_ action: SettingAction) throws(Refusal) -> ConfigPath? {
    if case .reset = action { try scope.change { field.copy(scope.defaults(), &$0) } }
    return nil
  }
}

extension Set {
  fileprivate subscript(has member: Element) -> Bool {
    get { contains(member) }
    set { if newValue { insert(member) } else { remove(member) } }
  }
}
