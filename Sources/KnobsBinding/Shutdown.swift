/// Lets an application finish what its stores have pending, although neither knows of the other.
@MainActor
package enum Shutdown {
  private static let count: Observable<Int> = Observable(0)

  /// Calls `handler` when the application is about to exit, if `owner` is still alive.
  package static func observe<Owner: AnyObject>(on owner: Owner, _ handler: @escaping @MainActor (Owner) -> Void) {
    count.subscribe(owner) { owner, _, _ in handler(owner) }
  }

  package static func announce() {
    count.value += 1
  }
}
