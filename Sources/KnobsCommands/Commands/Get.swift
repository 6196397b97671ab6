import KnobsDocument
import KnobsText

extension Command {
  static let get: Command = Command(
    name: "get", operands: [.optionalKey],
    summary: tr("Print a value (its default if unset), or the whole file as JSON"), options: [.effective],
    needsPreferences: false
  ) { subject, arguments in
    let store = subject.store
    guard let key = try subject.key(in: arguments) else {
      guard !arguments.has(.effective) else { throw UsageFault.wrongOperands(command: "get --effective", [.key]) }
      return try output(json: store.document.value)
    }
    // Knobs does not use such a value, and printing the default in its place would hide that.
    let problems = store.state.value.problems.filter { $0.path.overlaps(key) }
    if subject.isOwn, let error = store.errors(for: problems).first { throw error }
    let winner = arguments.has(.effective) ? subject.effectiveValue(at: key) : nil
    guard let value = winner ?? subject.value(at: key) else { throw subject.missing(key) }
    if value.isScalar, !arguments.has(.json) { try output(value.plainText) } else { try output(json: value) }
  }
}

extension Subject {
  fileprivate func effectiveValue(at key: ConfigPath) -> ConfigValue? {
    guard let includes = session?.includes, includes.isNeeded, key.lastIndex == nil else { return nil }
    let precedence = includes.current(about: key)
    for gap in precedence.gaps { complain(warning(gap, at: nil).description) }
    return precedence.value(of: key)
  }
}
