import Dispatch

/// One action that is waiting to run on the main queue. Unlike `Task.sleep`, it leaves no thread waking up afterwards.
@MainActor
package final class OneShotTimer {
  private var action: (@MainActor () -> Void)?
  private var generation: Int = 0

  package init() {}

  /// Runs `action` later, in place of the action that was waiting.
  package func schedule(milliseconds: Int, _ action: @escaping @MainActor () -> Void) {
    self.action = action
    generation += 1
    DispatchQueue.main.asyncAfter(deadline: .now() + .milliseconds(milliseconds)) { [weak self, generation] in
      guard let self, generation == self.generation, let action = self.action.take() else { return }
      action()
    }
  }

  /// Takes the steps a few milliseconds at a time, so that a window answers meanwhile.
  package func take(_ steps: some Sequence<Void>, then completion: @escaping @MainActor () -> Void = {}) {
    take(from: AnyIterator(steps.makeIterator()), then: completion)
  }

  private func take(from steps: AnyIterator<Void>, then completion: @escaping @MainActor () -> Void) {
    schedule(milliseconds: 1) { [weak self] in
      let stopwatch = Stopwatch()
      while stopwatch.elapsed < .milliseconds(4) {
        guard steps.next() != nil else { return completion() }
      }
      self?.take(from: steps, then: completion)
    }
  }

  package func cancel() {
    action = nil
  }
}
