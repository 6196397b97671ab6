/// The means to end an observation, a link or a binding early.
///
/// It need not be kept: dropping it cancels nothing, and keeping it keeps nothing alive.
@MainActor
public final class Subscription {
  private var onCancel: (() -> Void)?

  package init(onCancel: @escaping () -> Void) {
    self.onCancel = onCancel
  }

  /// Stops all further calls and writes, also those of a change that is being delivered. Cancelling twice is harmless.
  public func cancel() {
    onCancel.take()?()
  }
}
