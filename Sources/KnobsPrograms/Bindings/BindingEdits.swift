import KnobsDocument

/// The edits that add, change and remove bindings, in the order in which they must be made.
package struct BindingEdits {
  package struct Step {
    package let edit: ConfigEdit
    /// Nil where the edit goes to the open file, or to wherever its key wins.
    package var file: FileReading?
  }

  private let list: KeyBindingList

  package init(in list: KeyBindingList) {
    self.list = list
  }

  /// Whether a binding can be taken away. The program's own can only be replaced, unless its file lists them by action.
  package func canRemove(_ binding: KeyBinding) -> Bool { binding.isOwn || rules.byAction != nil }

  package func removing(_ binding: KeyBinding) -> [Step] {
    guard rules.byAction == nil else { return actionSteps(removing: [binding], adding: nil) }
    return binding.isOwn ? [Step(edit: .remove(binding.path), file: rules.lists.isEmpty ? nil : binding.file)] : []
  }

  /// Gives keys an action in place of `old`, and takes them from the binding that has them.
  package func binding(_ keys: String, to action: String, in scope: KeyBinding.Scope, replacing old: KeyBinding?)
    -> [Step]
  {
    let clash = list.clash(of: keys, in: scope, besides: old)
    if rules.byAction != nil {
      return actionSteps(removing: [old, clash].compactMap { $0 }, adding: (keys, scope.place.appending(.key(action))))
    }
    let old = old.flatMap { $0.isOwn ? $0 : nil }
    guard rules.lists.isEmpty else {
      // A removal moves the items after it.
      return [itemStep(keys, action, replacing: old ?? clash)] + (old == nil ? [] : clash.map(removing) ?? [])
    }
    // One in a block of options has another path than its keys would give.
    let path = old.flatMap { $0.keys == keys && $0.scope == scope ? $0.path : nil } ?? scope.place.appending(.key(keys))
    var steps = clash.flatMap { old == nil && $0.path == path ? nil : removing($0) } ?? []
    if let old, old.path != path {
      // Where it is renamed, it keeps its place, its options and its comment.
      let isRenamed = old.path.parent == scope.place && old.file == nil
      steps += isRenamed ? [Step(edit: .rename(old.path, to: keys))] : removing(old)
    }
    return steps + [Step(edit: assignment(of: action, to: path, replacing: old))]
  }

  private var rules: BindingRules { list.rules }

  /// What an alias expands is for the moment that it is run, unless the old one had that otherwise.
  private func assignment(of action: String, to path: ConfigPath, replacing old: KeyBinding?) -> ConfigEdit {
    guard rules.keys == nil, action.holds(anyOf: "$`~"), action != old?.action else {
      return .set(path, .string(action))
    }
    let expansion = old.flatMap { list.document.expansion(at: $0.path) } ?? .literal
    return .write(path, .string(action), WriteOptions(expansion: expansion))
  }

  private func itemStep(_ keys: String, _ action: String, replacing old: KeyBinding?) -> Step {
    let item = ConfigValue.string(keys + rules.separator + action)
    if let old, old.isOwn { return Step(edit: .set(old.path, item), file: old.file) }
    let place = rules.places[0]
    guard let present = list.document.value[place] else { return Step(edit: .set(place, item)) }
    return Step(
      edit: present.list.map { .insert(place.appending(.index($0.count)), item) }
        ?? .set(place, .list([present, item])))
  }

  private func actionSteps(removing gone: [KeyBinding], adding new: (keys: String, path: ConfigPath)?) -> [Step] {
    (gone.map(\.path) + [new?.path].compactMap { $0 }).uniqued().map { path in
      var keys = list.all.filter { $0.path == path && !gone.contains($0) }.map(\.keys)
      if let new, new.path == path { keys.append(new.keys) }
      return Step(edit: .set(path, .string(keys.isEmpty ? rules.none : keys.joined(separator: " "))))
    }
  }
}
