import KnobsDocument
import KnobsStore
import KnobsText

extension Command {
  static let set: Command = Command(
    name: "set", operands: [.key, .value],
    summary: tr("Change a value, and no other byte of the file"),
    options: [.dryRun, .noCheck, .stdin], takesMissingFile: true, changesFile: true, needsManual: true
  ) { subject, arguments in
    let key = subject.place(ofNew: try subject.key(in: arguments) ?? .root)
    // A key that may be repeated is no list until it is.
    if key.lastIndex == 1, let first = subject.onlyLine(of: key.parent) {
      let both = ConfigValue.list([first, .string(arguments.value)])
      if !arguments.has(.json) { return try subject.change(key.parent, arguments, by: .set(both)) }
    }
    let setting = try subject.setting(at: key)
    let value: ConfigValue
    do throws(Refusal) {
      value = try setting.value(of: arguments.value, from: arguments.has(.json) ? .json : .argument)
    } catch {
      throw subject.store.error(for: error)
    }
    try subject.change(key, arguments, by: .set(value))
  }
}

extension Subject {
  /// A key that a schema has is meant as it is named.
  fileprivate func place(ofNew key: ConfigPath) -> ConfigPath {
    let joined = store.document.joiningDots(in: key)
    return joined == key || store.model?.setting(at: key)?.role == .declared ? key : joined
  }

  fileprivate func onlyLine(of key: ConfigPath) -> ConfigValue? {
    let document = store.document
    guard !isOwn, !document.format.traits.canHoldEmptyList else { return nil }
    return document.value[key].flatMap { $0.isScalar ? $0 : nil }
  }
}
