import KnobsDocument
import KnobsStore
import KnobsText

extension Command {
  static let set: Command = Command(
    name: "set", operands: [.key, .value],
    summary: tr("Change a value, and no other byte of the file"),
    options: [.dryRun], takesMissingFile: true
  ) { subject, arguments in
    let key = try subject.key(in: arguments) ?? .root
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
