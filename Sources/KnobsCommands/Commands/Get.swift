import KnobsDocument
import KnobsText

extension Command {
  static let get: Command = Command(
    name: "get", operands: [.optionalKey],
    summary: tr("Print a value (its default if unset), or the whole file as JSON")
  ) { subject, arguments in
    let store = subject.store
    guard let key = try subject.key(in: arguments) else {
      return try output(json: store.document.value)
    }
    // Knobs does not use such a value, and printing the default in its place would hide that.
    let problems = store.state.value.problems.filter { $0.path.overlaps(key) }
    if subject.isOwn, let error = store.errors(for: problems).first { throw error }
    guard let value = subject.value(at: key) else { throw subject.missing(key) }
    if value.isScalar, !arguments.has(.json) { try output(value.plainText) } else { try output(json: value) }
  }
}
