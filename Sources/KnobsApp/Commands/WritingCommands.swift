import KnobsDocument
import KnobsStore

extension Subject {
  func set(_ arguments: Arguments) throws {
    let key = document.resolve(arguments.key ?? .root)
    guard !hasForm || value(at: key) != nil else { throw missing(key) }
    let sibling = key.steps.last?.index == nil ? nil : value(at: key.parent)?.list?.last
    let present = value(at: key) ?? sibling ?? document.commentedDefaults.last { $0.path == key }?.value
    let new: ConfigValue
    do {
      let reader = ValueReader(
        format: document.format, present: present, setting: store.form.settings.first { $0.key == key })
      new = try arguments.has(.json) ? reader.read(json: arguments.value) : reader.read(arguments.value)
    } catch {
      throw StoreError(.invalid, file: fileName, at: location(of: key), "\(key): \(error)")
    }
    try save(.set(key, new), arguments)
  }

  func unset(_ arguments: Arguments) throws {
    let key = document.resolve(arguments.key ?? .root)
    guard value(at: key) != nil else { throw missing(key) }
    try save(.remove(key), arguments)
  }

  private func location(of key: ConfigPath) -> SourceLocation? {
    document.value[key] == nil ? nil : document.location(of: key)
  }

  private func save(_ edit: ConfigEdit, _ arguments: Arguments) throws {
    try store.apply([edit])
    // The store has laid the new value over the defaults, so this is the very check that the window and loading make.
    if case .set = edit, let problem = store.state.value.problems.first(where: { $0.path.starts(with: edit.path) }) {
      throw StoreError(.invalid, file: fileName, at: location(of: problem.path), "\(problem.path): \(problem.advice)")
    }
    guard !arguments.has(.dryRun) else {
      let (old, new) = try store.sync.preview()
      return try output(UnifiedDiff(from: old.plainText, to: new.plainText, name: fileName).description, terminator: "")
    }
    while true {
      do {
        return try store.flush()
      } catch {
        // Of two commands that set one key, the later wins. An index into a list that has changed is not replayed.
        guard error.kind == .conflict, edit.path.steps.allSatisfy({ $0.index == nil }) else { throw error }
        store.discardChanges()
        try store.apply([edit])
      }
    }
  }
}
