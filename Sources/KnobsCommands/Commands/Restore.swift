import KnobsStore
import KnobsText

extension Command {
  static let restore: Command = Command(
    name: "restore", operands: [.version], summary: tr("Bring back version N of the history"),
    options: [.dryRun, .noCheck], takesBrokenFile: true, takesMissingFile: true, takesForeignFile: true,
    changesFile: true
  ) { call in
    let (store, number) = (call.store, call.arguments.version)
    do {
      guard !call.arguments.has(.dryRun) else {
        let restoration = try store.history.restoration(of: number)
        return try call.outputDiff(
          from: store.messages.bytesAsRead, to: restoration.bytes, wasPrivate: restoration.version.isPrivate)
      }
      var failure: StoreError?
      store.history.restore(number) { failure = $0 }
      store.waitForDisk(for: .command)
      if let failure { throw failure }
    } catch let error as StoreError {
      throw call.suggestingNoCheck(for: error)
    }
  }
}
