import Glibc
import KnobsDocument
import KnobsGtk
import KnobsStore

extension Subject {
  /// Prints a line for each change until the process is ended: with a KEY the new value, and without one `KEY = VALUE`.
  func watch(_ arguments: Arguments) throws {
    let asJSON = arguments.has(.json)
    if let key = arguments.key.map(document.resolve) {
      guard !isOwn || value(at: key) != nil else { throw missing(key) }
      combine(values, store.state).map { _ in value(at: key) }.subscribe(store) { _, value, _ in
        Self.emit(asJSON ? (value ?? .null).description : value?.plainText.withoutControls ?? "")
      }
    } else {
      values.subscribe(store) { _, new, old in
        for key in ConfigValue.changedKeys(from: old, to: new) {
          let fields = [("key", ConfigValue.string(key.description))] + (new[key].map { [("value", $0)] } ?? [])
          Self.emit(
            asJSON
              ? ConfigValue.table(ConfigTable(fields)).description
              : new[key].map { "\(key) = \($0)" } ?? "\(key) is unset")
        }
      }
    }
    store.state.map { [store] state in state.failure.map { [$0] } ?? store.sync.describe(state.problems) }
      .observe(on: store) { _, problems in
        for problem in problems { printError(problem.description.withoutControls) }
      }
    withExtendedLifetime(self) { MainQueue.run { false } }
  }

  private static func emit(_ line: String) {
    if (try? output(line)) == nil { exit(EXIT_FAILURE) }
  }
}
