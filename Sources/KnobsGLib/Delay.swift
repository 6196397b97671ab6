import Dispatch

/// One action that is waiting to run on the main queue. Unlike `Task.sleep`, it leaves no thread waking up afterwards.
@MainActor
package final class Delay {
  private var action: (@MainActor () -> Void)?
  private var generation: Int = 0

  package init() {}

  /// Runs `action` later, in place of the action that was waiting.
  package func schedule(milliseconds: Int, _ action: @escaping @MainActor () -> Void) {
    self.action = action
    generation += 1
    DispatchQueue.main.asyncAfter(deadline: .now() + .milliseconds(milliseconds)) { [weak self, generation] in
      guard let self, generation == self.generation, let action = self.action else { return }
      self.action = nil
      action()
    }
  }

  package func cancel() {
    action = nil
  }
}
