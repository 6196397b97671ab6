import KnobsStore
import KnobsText

extension Command {
  static let unset: Command = Command(
    name: "unset", operands: [.key], summary: tr("Remove a key"), options: [.dryRun, .noCheck], changesFile: true
  ) { subject, arguments in
    let key = try subject.key(in: arguments) ?? .root
    guard subject.value(at: key) != nil else { throw subject.missing(key) }
    try subject.change(key, arguments, by: .reset)
  }
}
