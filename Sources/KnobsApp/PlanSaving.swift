import KnobsPreferences
import KnobsSession

extension Workspace {
  /// Has the programs check a plan, while the windows go on answering, and then writes all of it or nothing.
  func save(_ unchecked: Plan, then completion: @escaping @MainActor (StoreError?) -> Void) {
    guard unchecked.refusals.isEmpty else { return completion(unchecked.refusals.first) }
    PlanChecker.check(unchecked) { [self] plan in
      do throws(StoreError) {
        try commit(plan)
        completion(nil)
      } catch {
        completion(error)
      }
    }
  }
}
