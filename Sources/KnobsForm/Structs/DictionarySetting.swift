import KnobsDescription
import KnobsDocument

/// The setting of a dictionary of strings.
final class DictionarySetting<Root: Codable & Equatable>: CollectionSetting<Root> {
  private let dictionary: WritableKeyPath<Root, [String: String]>
  private var rows: [String: DictionaryEntrySetting<Root>] = [:]

  init(_ field: Field<Root>, _ keyPath: WritableKeyPath<Root, [String: String]>, in scope: StructScope<Root>) {
    dictionary = keyPath
    super.init(field, in: scope)
  }

  override var availableActions: Set<AvailableAction> { super.availableActions.union([.addKey]) }

  override var facts: [SettingFact] {
    let entries = entries
    let shown = names.filter { entries[$0] != nil }.prefix(12)
    return [.pairs(Array(shown), shown.map { .string(entries[$0] ?? "") })]
  }

  override func makeRows() -> [any Setting] {
    let entries = entries
    rows = rows.filter { entries[$0.key] != nil }
    return names.map { name in
      guard entries[name] != nil else { return unreadableRow(at: .key(name)) }
      let row = rows[name] ?? DictionaryEntrySetting(name, in: self, scope: scope(ofEntry: name))
      rows[name] = row
      return row
    }
  }

  override func carryOut(_ action: SettingAction) throws(Refusal) -> ConfigPath? {
    guard case .addKey(let name) = action else { return try super.carryOut(action) }
    try requireUnused(name)
    try scope.change { $0[keyPath: dictionary][name] = "" }
    return key?.appending(.key(name))
  }

  fileprivate func remove(_ name: String) throws(Refusal) {
    try scope.change { $0[keyPath: dictionary][name] = nil }
  }

  fileprivate func rename(_ name: String, to new: String) throws(Refusal) {
    guard new != name else { return }
    try requireUnused(new)
    if let entry = key?.appending(.key(name)), model?.file.values[entry] != nil {
      // In the file it keeps its place and its comment.
      try model?.submit([.rename(entry, to: new)])
    } else {
      try scope.change { $0[keyPath: dictionary][new] = $0[keyPath: dictionary].removeValue(forKey: name) }
    }
  }

  private var entries: [String: String] { scope.value.value[keyPath: dictionary] }

  /// In the file's order, and with those that could not be read.
  private var names: [String] {
    let inFile = key.flatMap { model?.file.values[$0]?.table?.keys } ?? []
    return (inFile + entries.keys.sorted()).uniqued()
  }

  private func requireUnused(_ name: String) throws(Refusal) {
    guard name.isEmpty || names.contains(name) else { return }
    throw Refusal(name.isEmpty ? .name : .unusedName, at: key ?? .root)
  }

  private func scope(ofEntry name: String) -> StructScope<String> {
    StructScope(
      in: scope, defaults: { "" }, key: { [weak self] in self?.key?.appending(.key(name)) },
      get: { [dictionary] in $0[keyPath: dictionary][name] ?? "" },
      set: { [dictionary] in if $0[keyPath: dictionary][name] != nil { $0[keyPath: dictionary][name] = $1 } })
  }
}

/// One entry of a dictionary, titled with its name.
private final class DictionaryEntrySetting<Root: Codable & Equatable>: FieldSetting<String> {
  private weak var dictionary: DictionarySetting<Root>?

  init(_ name: String, in dictionary: DictionarySetting<Root>, scope: StructScope<String>) {
    self.dictionary = dictionary
    super.init(Field(SettingDescription(row: name, kind: .text), \.self, key: nil), in: scope)
  }

  override var provenance: SettingProvenance { .entry }
  override var keys: [ConfigPath] { scope.key().map { [$0] } ?? [] }
  override var defaultValue: ConfigValue? { nil }
  override var availableActions: Set<AvailableAction> { [.reset, .rename] }

  override func carryOut(_ action: SettingAction) throws(Refusal) -> ConfigPath? {
    switch action {
    case .reset:
      try dictionary?.remove(title)
      return nil
    case .rename(let name):
      try dictionary?.rename(title, to: name)
      return dictionary?.key?.appending(.key(name))
    default:
      return nil
    }
  }
}
