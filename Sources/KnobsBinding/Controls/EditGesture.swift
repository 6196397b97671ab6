/// One gesture of a user, from the first keystroke to the commit, with what it takes to roll it back.
@MainActor
package final class EditGesture {
  package enum Outcome {
    case committed
    case rolledBack
  }

  package private(set) var isOpen: Bool = true

  private let target: DependencyNode
  private var sources: [() -> [ValueSnapshot]]
  private var baseline: [ValueSnapshot]
  private var latest: [ValueSnapshot] = []
  private var crossedLinks: [AnyLink] = []
  private var endHandlers: [@MainActor (Outcome) -> Void] = []

  init<Value>(of accessor: ValueAccessor<Value>) {
    target = accessor.dependencies
    sources = [accessor.snapshots]
    baseline = accessor.snapshots()
  }

  /// False once someone else has changed a source, whose change a rollback would then wipe out.
  var canContinue: Bool { isOpen && latest.allSatisfy { $0.isCurrent() } }

  /// Calls `handler` when the gesture ends; after a rollback, before any observer has heard of it.
  package func onEnd(_ handler: @escaping @MainActor (Outcome) -> Void) {
    endHandlers.append(handler)
  }

  /// Runs one write of this gesture. What observers make of it belongs to the gesture too.
  func perform(_ write: () -> Void) {
    transaction {
      UpdateScheduler.shared.attributing(to: self) { cause in
        write()
        target.announceEdit(in: cause)
      }
      UpdateScheduler.shared.whenSettled { [self] in latest = sources.flatMap { $0() } }
    }
  }

  /// Notes the far end of a link, so that a rollback need not pass through its setter.
  func willCross<Value>(_ link: AnyLink, to end: ValueAccessor<Value>) {
    guard isOpen, !crossedLinks.contains(where: { $0 === link }) else { return }
    crossedLinks.append(link)
    sources.append(end.snapshots)
    baseline += end.snapshots()
  }

  /// Ends the gesture and keeps its changes.
  package func commit() {
    end(.committed)
  }

  func rollBack() {
    guard canContinue else { return commit() }
    transaction {
      UpdateScheduler.shared.write {
        for link in crossedLinks { UpdateScheduler.shared.markCrossed(link) }
        for snapshot in baseline.reversed() { snapshot.restore() }
      }
      end(.rolledBack)
    }
  }

  private func end(_ outcome: Outcome) {
    guard isOpen else { return }
    isOpen = false
    let handlers = endHandlers
    endHandlers = []
    transaction {
      for handler in handlers { handler(outcome) }
    }
  }
}
