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

  /// The edited value itself, for when others have changed another part of its sources.
  private let snapshotOfTarget: () -> ValueSnapshot
  private let firstOfTarget: ValueSnapshot
  private var latestOfTarget: ValueSnapshot?
  private var wereSourcesChanged: Bool = false

  init<Value>(of accessor: ValueAccessor<Value>) {
    target = accessor.dependencies
    sources = [accessor.snapshots]
    baseline = accessor.snapshots()
    snapshotOfTarget = accessor.snapshotOfView
    firstOfTarget = accessor.snapshotOfView()
  }

  /// Runs `body` as a gesture that no control makes. It is rolled back if that throws.
  package static func performing<Failure>(_ body: (EditGesture) throws(Failure) -> Void) throws(Failure) {
    let nothing = Observable(false)
    defer { withExtendedLifetime(nothing) {} }
    let gesture = EditGesture(of: nothing.graphAccessor)
    do throws(Failure) { try body(gesture) } catch {
      gesture.rollBack()
      throw error
    }
    gesture.commit()
  }

  /// False once someone else has changed the edited value, whose change a rollback would then wipe out.
  var canContinue: Bool { isOpen && (areSourcesCurrent || latestOfTarget?.isCurrent() == true) }

  private var areSourcesCurrent: Bool { latest.allSatisfy { $0.isCurrent() } }

  /// Calls `handler` when the gesture ends; after a rollback, before any observer has heard of it.
  package func onEnd(_ handler: @escaping @MainActor (Outcome) -> Void) {
    endHandlers.append(handler)
  }

  /// Runs one write of this gesture. What observers make of it belongs to the gesture too.
  func perform(_ write: () -> Void) {
    if !areSourcesCurrent { wereSourcesChanged = true }
    transaction {
      UpdateScheduler.shared.attributing(to: self) { cause in
        write()
        target.announceEdit(in: cause)
      }
      UpdateScheduler.shared.whenSettled { [self] in
        latest = sources.flatMap { $0() }
        latestOfTarget = snapshotOfTarget()
      }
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
      UpdateScheduler.shared.write(areSourcesCurrent && !wereSourcesChanged ? restoreSources : firstOfTarget.restore)
      end(.rolledBack)
    }
  }

  private func restoreSources() {
    for link in crossedLinks { UpdateScheduler.shared.markCrossed(link) }
    for snapshot in baseline.reversed() { snapshot.restore() }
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
