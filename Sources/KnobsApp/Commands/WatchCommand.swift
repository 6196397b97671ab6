import Glibc
import KnobsDocument
import KnobsGtk
import KnobsStore

extension Subject {
  /// Prints a line for each change until the process is ended: with a KEY the new value, and without one `KEY = VALUE`.
  func watch(_ arguments: Arguments) throws {
    let asJSON = arguments.has(.json)
    if let key = arguments.key.map(document.resolve) {
      guard !hasForm || value(at: key) != nil else { throw missing(key) }
      combine(values, store.state).map { $0.first[key] ?? $0.second.values[key] }.subscribe(store) { _, value, _ in
        Self.emit(asJSON ? (value ?? .null).description : value?.plainText.withoutControls ?? "")
      }
    } else {
      values.subscribe(store) { _, new, old in
        for key in Self.changedKeys(from: old, to: new) {
          let fields = [("key", ConfigValue.string(key.description))] + (new[key].map { [("value", $0)] } ?? [])
          Self.emit(
            asJSON
              ? ConfigValue.table(ConfigTable(fields)).description
              : new[key].map { "\(key) = \($0)" } ?? "\(key) is unset")
        }
      }
    }
    store.state.map { [store] state in state.failure.map { [$0] } ?? state.problems.map(store.sync.describe) }
      .observe(on: store) { _, problems in
        for problem in problems { printError(problem.description.withoutControls) }
      }
    withExtendedLifetime(self, MainQueue.runForever)
  }

  /// A list that gains, loses or moves items counts as one value.
  private static func changedKeys(from old: ConfigValue, to new: ConfigValue) -> [ConfigPath] {
    var seen: Set<ConfigPath> = []
    return ConfigValue.edits(from: old, to: new).flatMap { edit -> [ConfigPath] in
      if case .set(let path, let value) = edit { return value.leafPaths(under: path) }
      return edit.path.steps.last?.index == nil
        ? old[edit.path]?.leafPaths(under: edit.path) ?? [edit.path] : [edit.path.parent]
    }.filter { seen.insert($0).inserted }
  }

  private static func emit(_ line: String) {
    if (try? output(line)) == nil { exit(EXIT_FAILURE) }
  }
}
