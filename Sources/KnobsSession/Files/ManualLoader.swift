import Dispatch
import KnobsGLib
import KnobsManual
import KnobsPrograms
import KnobsStore
import Synchronization

/// Reads a file's manual once: at once for a command, or on another thread for a window.
@MainActor
package final class ManualLoader {
  /// What the other thread has come to.
  private final class Outcome: Sendable {
    let manual: Mutex<Manual??> = Mutex(nil)
    let isDone: DispatchGroup = DispatchGroup()
  }

  package let isRead: Observable<Bool> = Observable(false)
  package private(set) lazy var plan: ManualPlan = makePlan()
  private(set) var manual: Manual?
  private let makePlan: () -> ManualPlan
  private var outcome: Outcome?

  init(plan: @escaping () -> ManualPlan) {
    makePlan = plan
  }

  /// What the manual is called, once it has been found to have settings.
  package var name: String? { manual?.entries.isEmpty == false ? plan.name : nil }

  /// Blocks until it is read.
  package func read() {
    outcome?.isDone.wait()
    takeIfReady()
    if !isRead.value { take(plan.read()) }
  }

  package func startReading() {
    guard outcome == nil, !isRead.value else { return }
    guard !plan.isEmpty else { return take(nil) }
    let outcome = Outcome()
    self.outcome = outcome
    outcome.isDone.enter()
    inBackground { [plan, weak self] in
      let manual = plan.read()
      outcome.manual.withLock { $0 = .some(manual) }
      outcome.isDone.leave()
      DispatchQueue.main.async { self?.takeIfReady() }
    }
  }

  /// Takes what the other thread has read, without waiting for it or for the main loop.
  package func takeIfReady() {
    guard !isRead.value, let manual = outcome?.manual.withLock({ $0 }) else { return }
    take(manual)
  }

  private func take(_ manual: Manual?) {
    self.manual = manual
    isRead <~ true
  }
}
