import KnobsDocument
import KnobsGLib
import Synchronization

/// Adds versions to a source's history. The caller holds the source's lock.
final class HistoryRecorder: Sendable {
  /// Saves of one setting that follow each other closely, and so count as one version.
  private struct Burst {
    private static let longestGap: Int = 5
    private static let longestRun: Int = 60

    let version: History.Version
    let start: Int

    func continues(with keys: [String], at time: Int) -> Bool {
      keys == version.keys && time - version.time <= Self.longestGap && time - start < Self.longestRun
    }
  }

  private let burst: Mutex<Burst?> = Mutex(nil)

  /// The version that has `bytes`. If the latest does not, someone else has changed the source, and that is one too.
  static func recordPresent(_ bytes: [UInt8]?, of backend: any Backend, in format: ConfigFormat?) throws(StoreError)
    -> History.Version
  {
    let (history, attributes) = (History(of: backend.identity), backend.attributes)
    let last = history.numbers.last
    let latest = last.flatMap { try? history.read($0) }
    var version: History.Version
    if let latest, latest.version.isAbsent == (bytes == nil), latest.bytes == bytes ?? [] {
      version = latest.version
      // A text that was private once stays so in the history.
      guard let present = attributes.permissions, present != version.permissions,
        present.modeLimit & ~version.modeLimit == 0
      else {
        return version
      }
    } else {
      let keys = latest.map { WriteRequest.Stage(bytes: bytes, replacing: $0.bytes, in: format).keys } ?? []
      version = History.Version(
        number: (last ?? 0) + 1, time: attributes.modified ?? WallClock.now, keys: keys, isAbsent: bytes == nil)
    }
    version.permissions = attributes.permissions
    do {
      try history.write(version, bytes: bytes ?? [])
    } catch {
      throw backend.error(.historyUnwritable(error))
    }
    return version
  }

  /// The save has been made by now, so a failure is only reported.
  func record(
    _ request: WriteRequest, after present: History.Version, of backend: any Backend, under policy: HistoryPolicy
  ) {
    let (history, permissions, now) = (History(of: backend.identity), backend.attributes.permissions, WallClock.now)
    var previous = present
    do {
      for stage in request.stages {
        // A restore stands by itself, and so does a part of a batch.
        let running = burst.withLock { $0.take() }.flatMap { burst in
          request.restored == nil && policy.batch == nil && burst.version == previous
            && burst.continues(with: stage.keys, at: now)
            ? burst : nil
        }
        previous = History.Version(
          number: running?.version.number ?? (history.numbers.last ?? 0) + 1, time: now, author: policy.author,
          keys: stage.keys, restored: request.restored, isAbsent: stage.bytes == nil, permissions: permissions,
          batch: policy.batch, isTemplate: previous.isAbsent && stage.keys.isEmpty && request.stages.count > 1,
          reader: policy.reader)
        try history.write(previous, bytes: stage.bytes ?? [])
        if request.restored == nil, policy.batch == nil {
          burst.withLock { $0 = Burst(version: previous, start: running?.start ?? now) }
        }
      }
      history.prune(keeping: max(2, policy.versionsToKeep))
    } catch {
      printError(backend.error(.historyNotKept(error)).description)
    }
  }
}
