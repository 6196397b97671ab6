/// Lets an application finish what its stores have pending, although neither knows of the other.
@MainActor
package enum Shutdown {
  private static let count: Observable<Int> = Observable(0)
  private static let interruptions: Observable<Int> = Observable(0)

  /// Calls `handler` when the application is about to exit, if `owner` is still alive.
  package static func observe<Owner: AnyObject>(on owner: Owner, _ handler: @escaping @MainActor (Owner) -> Void) {
    count.subscribe(owner) { owner, _, _ in handler(owner) }
  }

  package static func announce() {
    count.value += 1
  }

  /// The same for the moment at which something other than the user ends it, when its windows are still open.
  package static func observeInterruption<Owner: AnyObject>(
    on owner: Owner, _ handler: @escaping @MainActor (Owner) -> Void
  ) {
    interruptions.subscribe(owner) { owner, _, _ in handler(owner) }
  }

  package static func announceInterruption() {
    interruptions.value += 1
  }
}
