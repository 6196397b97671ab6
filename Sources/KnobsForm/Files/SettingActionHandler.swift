import KnobsDescription
import KnobsDocument

/// Carries out what a user does to the settings of a file.
@MainActor
struct SettingActionHandler {
  /// A new item gets rows for at most so many keys of the item before it.
  private static let copiedKeyLimit: Int = 30

  let model: FileModel
  var context: EditContext = EditContext()

  /// Submits what a control wrote, which it has asked ``Setting/refusal(of:)`` about.
  func submit(entered value: ConfigValue, in setting: FileSetting) {
    setting.treeState.wasEdited = true
    do {
      try model.submit(ValueEditBuilder(target: setting.described).edits(storing: value), in: context)
    } catch {
      model.target?.report(error)
    }
  }

  /// Returns the key to go to afterwards, if that is another one.
  func perform(_ action: SettingAction, on setting: FileSetting) throws(Refusal) -> ConfigPath? {
    let path = setting.path
    switch action {
    case .set(let value) where value == .null: try submit(.set(path, value), at: setting)
    case .set(let value): try submit(storing: value, in: setting)
    case .write(let value, let expansion):
      try submit(.write(path, value, WriteOptions(expansion: expansion)), at: setting)
    case .setDefault:
      if let value = commentedValue(of: setting) ?? setting.described.storableDefault {
        try submit(storing: value, in: setting)
      }
    case .reset: try reset(setting)
    case .rename(let name): return try rename(setting, to: name)
    case .duplicate: return try duplicate(setting)
    case .move(let distance): return try move(setting, by: distance)
    case .addKey(let name): return try addKey(name, to: setting, asTable: false)
    case .addSection(let name): return try addKey(name, to: setting, asTable: true)
    case .addItem: return try addItem(to: setting)
    case .pick(let variant): pick(variant, for: setting)
    case .useText(let text): return try useText(text, in: setting)
    case .overruling(let action):
      return try SettingActionHandler(model: model, context: EditContext(overrulesChecks: true)).perform(
        action, on: setting)
    }
    return nil
  }

  private var tree: FileSettingTree { model.tree }

  private func submit(_ edit: ConfigEdit, at setting: FileSetting, isStart: Bool = false) throws(Refusal) {
    let builder = ValueEditBuilder(target: setting.described)
    let edits = builder.edits(for: edit)
    if !context.overrulesChecks, let refusal = builder.objection(to: edits, isStart: isStart) { throw refusal }
    setting.treeState.wasEdited = true
    try model.submit(edits, in: context)
  }

  private func submit(storing value: ConfigValue, in setting: FileSetting, isStart: Bool = false) throws(Refusal) {
    try submit(
      .set(setting.path, ValueEditBuilder(target: setting.described).spelled(value)), at: setting, isStart: isStart)
  }

  /// Nil unless the setting is shown as commented out, with a value.
  private func commentedValue(of setting: FileSetting) -> ConfigValue? {
    guard setting.origin == .commentedOut, setting.description.hint == nil else { return nil }
    return model.context.file.commentIndex.commentedDefault(at: setting.path)?.value
  }

  private func reset(_ setting: FileSetting) throws(Refusal) {
    if setting.described.isRemovable { try submit(.remove(setting.path), at: setting) }
    setting.parent?.treeState.pending.removeAll { $0 == setting.path.steps.last }
    forgetPicks(around: setting)
  }

  private func rename(_ setting: FileSetting, to name: String) throws(Refusal) -> ConfigPath {
    guard !name.isEmpty else { throw Refusal(.name, at: setting.path) }
    let renamed = setting.path.parent.appending(.key(name))
    if renamed != setting.path { try submit(.rename(setting.path, to: name), at: setting) }
    return renamed
  }

  private func duplicate(_ item: FileSetting) throws(Refusal) -> ConfigPath? {
    guard let value = item.described.held, let index = item.path.lastIndex else { return nil }
    let copy = item.path.parent.appending(.index(index + 1))
    try submit(.insert(copy, value), at: item)
    forgetPicks(around: item)
    return copy
  }

  private func move(_ setting: FileSetting, by distance: Int) throws(Refusal) -> ConfigPath {
    let (path, destination) = (setting.path, (setting.position?.index ?? 0) + distance)
    try submit(.move(path, to: destination), at: setting)
    forgetPicks(around: setting)
    return path.lastIndex == nil ? path : path.parent.appending(.index(destination))
  }

  private func pick(_ variant: Variant, for setting: FileSetting) {
    guard variant != setting.variant else { return }
    let new = tree.replace(setting, by: variant)
    if let old = new.described.held, !variant.fits(new.described.typed(old)) {
      let initial = InitialValue(target: new.described)
      for case let value? in [initial.converted(from: old), initial.whenAdded] {
        if (try? submit(storing: value, in: new, isStart: true)) != nil { break }
      }
    }
    new.treeState.valueWhenPicked = new.described.held
    model.renewForm()
  }

  private func useText(_ text: String, in setting: FileSetting) throws(Refusal) -> ConfigPath? {
    try submit(.set(setting.path, .string(text)), at: setting)
    guard let variant = setting.description.variants.first(where: { $0.kind == .text }) else { return setting.path }
    tree.replace(setting, by: variant).treeState.valueWhenPicked = setting.described.held
    model.renewForm()
    return setting.path
  }

  /// After a list has shifted, what was picked for an index belongs to another item.
  private func forgetPicks(around setting: FileSetting) {
    if let parent = setting.parent, let step = setting.path.steps.last {
      if setting.provenance == .item {
        tree.removeChildren(of: parent)
      } else if setting.description.variants.count > 1 {
        tree.forgetChild(step, of: parent)
      }
    }
    model.renewForm()
  }

  /// A table that nothing describes starts with a row for each key of the item before it.
  private func addItem(to list: FileSetting) throws(Refusal) -> ConfigPath {
    let count = list.described.members?.list?.count ?? 0
    let key = try add(.index(count), to: list, asTable: false)
    let new = tree.child(.index(count), of: list)
    guard count > 0, new.described.kind == .table, !new.description.isEnforced else { return key }
    let last = tree.child(.index(count - 1), of: list)
    let steps = (last.described.held?.table?.keys ?? []).prefix(Self.copiedKeyLimit).map(ConfigPath.Step.key)
    for (step, example) in zip(steps, tree.children(steps, of: last)) where !example.described.kind.isContainer {
      new.treeState.pending.append(step)
      tree.replace(tree.child(step, of: new), by: example.described.variant)
    }
    model.renewForm()
    return key
  }

  private func addKey(_ name: String, to owner: FileSetting, asTable: Bool) throws(Refusal) -> ConfigPath {
    guard !name.isEmpty else { throw Refusal(.name, at: owner.path) }
    let steps = KeyResolver(owner.described.context.file.document).steps(ofNewKey: name, in: owner.path)
    var table = owner
    for step in steps.dropLast() {
      markPending(step, in: table)
      table = takenAsTable(tree.child(step, of: table))
    }
    guard let last = steps.last, table.described.members?[last] == nil else {
      throw Refusal(.unusedName, at: owner.path)
    }
    return try add(last, to: table, asTable: asTable)
  }

  /// A new key or item is written at once if it has a value to start with, and else when it is given one.
  private func add(_ step: ConfigPath.Step, to owner: FileSetting, asTable: Bool) throws(Refusal) -> ConfigPath {
    tree.forgetChild(step, of: owner)
    let new = asTable ? takenAsTable(tree.child(step, of: owner)) : tree.child(step, of: owner)
    let initial = InitialValue(target: new.described).whenAdded
    if let refusal = refusal(ofAdding: new.described, with: initial) { throw refusal }
    if let initial { try? submit(storing: initial, in: new, isStart: true) }
    markPending(step, in: owner)
    model.renewForm()
    return new.path
  }

  private func markPending(_ step: ConfigPath.Step, in owner: FileSetting) {
    if owner.described.members?[step] == nil, !owner.treeState.pending.contains(step) {
      owner.treeState.pending.append(step)
    }
  }

  private func takenAsTable(_ setting: FileSetting) -> FileSetting {
    setting.described.variant(holding: .key("")).map { tree.replace(setting, by: $0) } ?? setting
  }

  /// What stands against a key's name or an item's place, whatever value it gets.
  private func refusal(ofAdding new: DescribedValue, with initial: ConfigValue?) -> Refusal? {
    let (builder, path) = (ValueEditBuilder(target: new), new.path)
    let edits = builder.edits(for: .set(path, initial ?? (new.kind == .table ? .emptyTable : .string(""))))
    if !context.overrulesChecks, let error = builder.schemaError(in: edits, isStart: true) {
      let isAboutName = new.provenance == .unknown || error.kind == .badName
      let isAboutList = error.path == path.parent && initial != nil
      if new.provenance == .item ? isAboutList : isAboutName {
        return .value(ValueProblem(at: path.parent, error.message, kind: error.kind))
      }
    }
    // Without a value yet, its name is tried with one that every format can hold.
    let hasNoValue = new.kind != .table && initial == nil
    let doubt = builder.doubt(about: hasNoValue ? builder.edits(for: .set(path, .string("1"))) : edits)
    if let doubt, !context.overrulesChecks { return doubt }
    return model.target?.refusal(of: hasNoValue ? builder.edits(for: .set(path, .string("/a"))) : edits)
  }
}
