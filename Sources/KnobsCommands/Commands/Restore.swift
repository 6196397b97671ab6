import KnobsStore
import KnobsText

extension Command {
  static let restore: Command = Command(
    name: "restore", operands: [.version], summary: tr("Bring back version N of the history"),
    options: [.dryRun], takesBrokenFile: true, takesMissingFile: true, takesForeignFile: true
  ) { subject, arguments in
    let store = subject.store
    guard !arguments.has(.dryRun) else {
      let present = try store.file.read() ?? []
      let restored = try store.history.read(arguments.version).bytes
      return try subject.outputDiff(from: present, to: restored)
    }
    var failure: StoreError?
    store.restore(arguments.version) { failure = $0 }
    store.waitForDisk(for: .command)
    if let failure { throw failure }
  }
}
