import KnobsDescription
import KnobsDocument

/// What a user can do to a place in a file besides typing in its control.
extension PlaceSetting {
  func perform(_ action: SettingAction) throws(Refusal) -> ConfigPath? {
    model?.target?.endGestures()
    switch action {
    case .set(let value): try perform(.set(path, value))
    case .setDefault: if let storableDefault { try perform(.set(path, spelled(storableDefault))) }
    case .reset: try reset()
    case .rename(let name): return try rename(to: name)
    case .duplicate: return try duplicate()
    case .move(let distance): return try move(by: distance)
    case .addKey(let name): return try addKey(name)
    case .addSection(let name): return try addKey(name, asTable: true)
    case .addItem: return try addItem()
    case .pick(let variant): pick(variant)
    case .useText(let text): return try useText(text)
    case .overruling(let action):
      return try model?.overruling { () throws(Refusal) in try perform(action) }
    }
    return nil
  }

  private func perform(_ edit: ConfigEdit, isStart: Bool = false) throws(Refusal) {
    let edits = edits(for: edit)
    if let problem = objection(to: edits, isStart: isStart) {
      throw .value(problem)
    }
    wasEdited = true
    try model?.target?.submit(edits)
  }

  private func reset() throws(Refusal) {
    if held != nil { try perform(.remove(path)) }
    parent?.pending.removeAll { $0 == path.steps.last }
    forgetPicks()
  }

  private func rename(to name: String) throws(Refusal) -> ConfigPath {
    guard !name.isEmpty else { throw refusal(.name) }
    let renamed = path.parent.appending(.key(name))
    if renamed != path { try perform(.rename(path, to: name)) }
    return renamed
  }

  private func duplicate() throws(Refusal) -> ConfigPath? {
    guard let held, let index = path.lastIndex else { return nil }
    let copy = path.parent.appending(.index(index + 1))
    try perform(.insert(copy, held))
    forgetPicks()
    return copy
  }

  private func move(by distance: Int) throws(Refusal) -> ConfigPath {
    let destination = (position?.index ?? 0) + distance
    try perform(.move(path, to: destination))
    forgetPicks()
    return path.lastIndex == nil ? path : path.parent.appending(.index(destination))
  }

  private func pick(_ variant: Variant) {
    guard variant != ownVariant else { return }
    let new = replaced(by: variant)
    if let old = held, !variant.fits(new.read(old)) {
      for case let value? in [new.carriedOver(old), new.starter] {
        if new.start(with: value) { break }
      }
    }
    new.valueWhenPicked = new.held
    model?.renewForm()
  }

  private func useText(_ text: String) throws(Refusal) -> ConfigPath? {
    let variant = description.variants.first { $0.kind == .text }
    guard let variant else { return nil }
    try perform(.set(path, .string(text)))
    replaced(by: variant).valueWhenPicked = held
    model?.renewForm()
    return path
  }

  @discardableResult
  func start(with value: ConfigValue) -> Bool {
    (try? perform(.set(path, spelled(value)), isStart: true)) != nil
  }

  /// A value to begin with, where the control has no empty state that the user could type into.
  var starter: ConfigValue? {
    if kind != .table, let storableDefault, ownVariant.fits(storableDefault) {
      return storableDefault
    }
    if kind == .table, parent?.holdsNamedBlocks == true { return .emptyTable }
    if kind == .list, model?.traits.canHoldEmptyList == false { return nil }
    if kind == .table, model?.traits.isTextual == true { return nil }
    switch kind {
    case .toggle:
      return .bool(true)
    case .choice(let choices):
      let taken = role == .item ? parent?.members?.list ?? [] : []
      return (choices.first { !taken.contains($0.value) } ?? choices.first)?.value
    case .list:
      return .list([])
    case .table:
      let required = table?.required ?? []
      let defaults = children(required.map { .key($0) }).map(\.storableDefault)
      let start = tagged(ConfigTable(omittingNil: Array(zip(required, defaults))))
      let needsKeys = role == .item || !description.isBinding
      let waitsForKey = needsKeys && start == .emptyTable && model?.traits.hasBlockStyle == true
      return waitsForKey ? nil : start
    default:
      return nil
    }
  }

  /// What can be kept of a value of another kind.
  private func carriedOver(_ old: ConfigValue) -> ConfigValue? {
    let isPlain = old.isScalar && old != .null
    switch kind {
    case .text:
      return isPlain ? .string(old.plainText) : nil
    case .list:
      return isPlain ? .list([old]) : nil
    case .table:
      let named = table?.named ?? []
      let kept = (old.table ?? ConfigTable()).filter { named.contains($0.key) }
      return kept.isEmpty ? nil : tagged(ConfigTable(kept.map { ($0.key, $0.value) }))
    default:
      let single = old.list?.count == 1 ? old.list?.first : old
      let value = single.flatMap { kind.value(of: $0.plainText) }
      return value.flatMap { ownVariant.fits($0) ? $0 : nil }
    }
  }

  private func tagged(_ table: ConfigTable) -> ConfigValue {
    var table = table
    for (key, tag) in ownVariant.details.tags { table[key] = tag }
    return .table(table)
  }

  /// After a list has shifted, what was picked for an index belongs to another item.
  private func forgetPicks() {
    let model = model
    if role == .item {
      parent?.discardChildren()
    } else if description.variants.count > 1, let step = path.steps.last {
      parent?.forgetChild(step)
    }
    model?.renewForm()
  }

  func refusal(_ advice: EntryAdvice) -> Refusal {
    .value(ValueProblem(at: path, advice))
  }
}
