import KnobsStore
import KnobsText

extension Command {
  static let restore: Command = Command(
    name: "restore", operands: [.version], summary: tr("Bring back version N of the history"),
    options: [.dryRun, .noCheck], takesBrokenFile: true, takesMissingFile: true, takesForeignFile: true,
    changesFile: true
  ) { subject, arguments in
    let store = subject.store
    var failure: StoreError?
    store.restore(arguments.version) { failure = $0 }
    store.waitForDisk(for: .command)
    if let objection = failure?.cause as? Objection { throw subject.error(.objection(objection)) }
    if let failure { throw failure }
    guard store.isDryRun else { return }
    let (version, bytes) = try store.history.read(arguments.version)
    try subject.outputDiff(from: store.bytesAsRead, to: bytes, wasPrivate: version.isPrivate)
  }
}
