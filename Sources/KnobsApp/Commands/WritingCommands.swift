import KnobsDocument
import KnobsStore

extension Subject {
  func set(_ arguments: Arguments) throws {
    let key = document.resolve(arguments.key ?? .root)
    guard !isOwn || value(at: key) != nil else { throw missing(key) }
    if let setting = schemaSetting(at: key), setting.isTyped, !arguments.has(.json) {
      let candidates = setting.readings(of: arguments.value).map { setting.edits(for: .set(key, $0)) }
      return try save(candidates.first { session?.model.source.objection(to: $0) == nil } ?? candidates[0], arguments)
    }
    let sibling = key.steps.last?.index == nil ? nil : value(at: key.parent)?.list?.last
    let present = value(at: key) ?? sibling ?? document.commentedDefaults.last { $0.path == key }?.value
    let new: ConfigValue
    do {
      let reader = ValueReader(
        format: document.format, present: present, setting: isOwn ? store.form.settings.first { $0.key == key } : nil)
      new = try arguments.has(.json) ? reader.read(json: arguments.value) : reader.read(arguments.value)
    } catch {
      throw StoreError(.invalid, file: fileName, at: location(of: key), "\(key): \(error)")
    }
    try save(schemaSetting(at: key)?.edits(for: .set(key, new)) ?? [.set(key, new)], arguments)
  }

  func unset(_ arguments: Arguments) throws {
    let key = document.resolve(arguments.key ?? .root)
    guard value(at: key) != nil else { throw missing(key) }
    try save(schemaSetting(at: key)?.edits(for: .remove(key)) ?? [.remove(key)], arguments)
  }

  private func location(of key: ConfigPath) -> SourceLocation? {
    document.value[key] == nil ? nil : document.location(of: key)
  }

  private func refusal(_ problem: ValueProblem) -> StoreError {
    StoreError(.invalid, file: fileName, at: location(of: problem.path), problem.advice(about: .root))
  }

  private func save(_ edits: [ConfigEdit], _ arguments: Arguments) throws {
    let objection = session?.model.source.hasSchema == true ? session?.model.source.objection(to: edits) : nil
    if let objection { throw refusal(objection) }
    try store.apply(edits)
    // The store has laid the new value over the defaults, so this is the very check that the window and loading make.
    if isOwn, case .set(let key, _)? = edits.last,
      let problem = store.state.value.problems.first(where: { $0.path.starts(with: key) })
    {
      throw refusal(problem)
    }
    guard !arguments.has(.dryRun) else { return try output(diff: store.unsavedDiff()) }
    while true {
      do {
        return try store.flush()
      } catch {
        // Of two commands that set one key, the later wins. An index into a list that has changed is not replayed.
        guard error.kind == .conflict, arguments.key?.steps.allSatisfy({ $0.index == nil }) == true else { throw error }
        store.discardChanges()
        try store.apply(edits)
      }
    }
  }
}
