import KnobsGLib
import KnobsStore

/// Commits a plan to all of its sources, or to none.
@MainActor
struct PlanWriter {
  private let diffs: [Plan.Diff]

  init(_ plan: Plan) {
    diffs = plan.diffs
  }

  func write() throws(StoreError) {
    guard diffs.count(where: { !$0.isEmpty }) > 1 else { return try writeInTurn() }
    let batch = String(UInt64.random(in: 0 ... .max), radix: 16)
    for diff in diffs { diff.store?.history.policy?.batch = batch }
    defer { for diff in diffs { diff.store?.history.policy?.batch = nil } }
    // An interruption must not leave half of it behind either.
    try SignalDeferral.deferred(during: writeInTurn)
  }

  private func writeInTurn() throws(StoreError) {
    var written: [(store: Store, isNewFile: Bool)] = []
    for diff in diffs {
      do throws(StoreError) {
        guard let store = diff.store else { throw diff.notOpen }
        let isNewFile = !store.state.value.fileExists
        try store.commit(diff)
        if !diff.isEmpty { written.append((store, isNewFile)) }
      } catch {
        let kept = written.reversed().filter { (try? $0.store.history.revertCommit(ofNewFile: $0.isNewFile)) == nil }
        guard !kept.isEmpty else { throw error }
        let cause = SessionError.notTakenBack(kept.map(\.store.backend.name), after: error.cause.text)
        throw StoreError(.writeFailed, file: error.file, cause)
      }
    }
  }
}
