import Dispatch
import Glibc
import KnobsGLib
import Synchronization

/// Runs work on the disk away from the main thread, one job at a time and in order.
@MainActor
package final class DiskQueue {
  private struct Job {
    let id: Int
    let work: @Sendable () -> Void
    let completion: @MainActor () -> Void
    let isDone: DispatchGroup = DispatchGroup()
  }

  /// The jobs of all queues. A program that exits waits for them, or a save could be cut off halfway.
  private nonisolated static let everyJob: DispatchGroup = {
    atexit { DiskQueue.everyJob.wait() }
    return DispatchGroup()
  }()

  private var waiting: [Job] = []
  private var running: Job?
  private var lastID: Int = 0

  package init() {}

  var isIdle: Bool { running == nil }

  /// Runs `work` on another thread, and then `completion` on the main actor.
  package func submit<Value: Sendable>(
    _ work: @escaping @Sendable () throws(StoreError) -> Value,
    then completion: @escaping @MainActor (Result<Value, StoreError>) -> Void
  ) {
    let result = Mutex<Result<Value, StoreError>?>(nil)
    lastID += 1
    let job = Job(
      id: lastID,
      work: {
        let outcome = Result(catching: work)
        result.withLock { $0 = outcome }
      },
      completion: {
        if let outcome = result.withLock({ $0 }) { completion(outcome) }
      })
    waiting.append(job)
    startNext()
  }

  /// Blocks until no job is left, running their completions, also of the jobs that those submit.
  package func finish() {
    while let job = running {
      job.isDone.wait()
      end(jobWithID: job.id)
    }
  }

  private func startNext() {
    guard running == nil, !waiting.isEmpty else { return }
    let job = waiting.removeFirst()
    running = job
    let groups = [job.isDone, Self.everyJob]
    for group in groups { group.enter() }
    inBackground { [self, id = job.id, work = job.work] in
      work()
      for group in groups { group.leave() }
      DispatchQueue.main.async { self.end(jobWithID: id) }
    }
  }

  /// Both ``finish()`` and the main queue come here for a job; the first ends it.
  private func end(jobWithID id: Int) {
    guard let job = running, job.id == id else { return }
    running = nil
    job.completion()
    startNext()
  }
}
