/// Lets an application finish what its stores have pending, although neither knows of the other.
@MainActor
package struct ShutdownEvents {
  /// The application is about to exit.
  package static let exit: ShutdownEvents = ShutdownEvents()
  /// Something other than the user ends it, and its windows are still open.
  package static let interruption: ShutdownEvents = ShutdownEvents()

  private let count: Observable<Int> = Observable(0)

  package func observe<Owner: AnyObject>(on owner: Owner, _ handler: @escaping @MainActor (Owner) -> Void) {
    count.subscribe(owner) { owner, _, _ in handler(owner) }
  }

  package func announce() {
    count.value += 1
  }
}
