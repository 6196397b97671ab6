import KnobsDescription
import KnobsDocument

/// New keys, sections and items in a table or a list.
extension PlaceSetting {
  private static let exampleLimit: Int = 30

  var takesSections: Bool {
    guard let model, table?.takesNewKeys == true, !holdsNamedBlocks else { return false }
    // Where the grammar names its blocks, there are no others.
    guard model.traits.blockKeys.isEmpty else { return false }
    let new = model.sources.description(of: Place(.key("_"), in: asContainer), in: model.file)
    return new.likeliest?.kind != .table && new.variants.contains { $0.kind == .table }
  }

  /// Whether all that can be added here is a section.
  var holdsOnlySections: Bool { path.isRoot && model?.traits.needsSections == true }

  /// A table that nothing describes starts with a row for each key of the item before it.
  func addItem() throws(Refusal) -> ConfigPath {
    let count = members?.list?.count ?? 0
    let key = try add(.index(count))
    guard count > 0, let new = child(.index(count)), new.kind == .table, !new.description.isBinding else {
      return key
    }
    guard let last = child(.index(count - 1)), let keys = last.held?.table?.keys else { return key }
    for example in last.children(keys.prefix(Self.exampleLimit).map(ConfigPath.Step.key)) {
      guard let step = example.path.steps.last, !example.kind.isContainer else { continue }
      new.pending.append(step)
      _ = new.child(step)?.replaced(by: example.ownVariant)
    }
    model?.renewForm()
    return key
  }

  func addKey(_ name: String, asTable: Bool = false) throws(Refusal) -> ConfigPath {
    guard !name.isEmpty else { throw refusal(.name) }
    let steps = try self.steps(ofNewKey: name)
    var table = self
    for step in steps.dropLast() {
      if table.members?[step] == nil, !table.pending.contains(step) {
        table.pending.append(step)
      }
      table = table.child(step)?.holding(.key("")) ?? table
    }
    guard let last = steps.last, table.members?[last] == nil else {
      throw refusal(.unusedName)
    }
    return try table.add(last, asTable: asTable)
  }

  /// A name is spelled as the file does. One with dots is a key in a section, if the file can have nothing else.
  private func steps(ofNewKey name: String) throws(Refusal) -> [ConfigPath.Step] {
    guard let model, model.traits.isTextual, !holdsNamedBlocks else {
      return [.key(name)]
    }
    let isDotted = path.isRoot && model.traits.needsSections
    let key = isDotted ? try? ConfigPath(parsing: name) : nil
    let named = key.flatMap { $0.steps.count > 1 ? $0 : nil }
    let resolved = try? model.contents.document.resolve(named ?? path.appending(.key(name)))
    guard let resolved, named != nil || resolved.parent == path else {
      return [.key(name)]
    }
    return Array(resolved.steps.dropFirst(path.steps.count))
  }

  var holdsNamedBlocks: Bool {
    model?.contents.document.holdsNamedBlocks(at: path) == true
  }

  /// Adds a key or an item. It is written at once if it has a value to start with, and else when it is given one.
  private func add(_ step: ConfigPath.Step, asTable: Bool = false) throws(Refusal) -> ConfigPath {
    forgetChild(step)
    guard var new = child(step) else { return path }
    if asTable { new = new.holding(.key("")) }
    if let refusal = new.refusalOfBeingAdded { throw refusal }
    if let starter = new.starter { new.start(with: starter) }
    if new.held == nil, !pending.contains(step) { pending.append(step) }
    model?.renewForm()
    return new.path
  }

  /// What stands against this key's name or this item's place, whatever value it gets.
  private var refusalOfBeingAdded: Refusal? {
    let sample = starter ?? (kind == .table ? .emptyTable : .string(""))
    let edits = edits(for: .set(path, sample))
    if let problem = objection(to: edits, isStart: true) {
      let isAboutName = role == .stranger || problem.kind == .badName
      let isAboutList = problem.path == path.parent && starter != nil
      if role == .item ? isAboutList : isAboutName {
        return .value(ValueProblem(at: path.parent, problem.message, kind: problem.kind))
      }
    }
    guard kind != .table, starter == nil else {
      return model?.target?.refusal(of: edits)
    }
    // It has no value yet, so its name is tried with one that every format can hold.
    return model?.target?.refusal(of: self.edits(for: .set(path, .string("/a"))))
  }
}
