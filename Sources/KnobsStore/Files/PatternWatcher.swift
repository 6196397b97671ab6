import Glibc
import KnobsGLib

/// Tells when any file that fits one of some patterns is made, written or removed.
@MainActor
package final class PatternWatcher {
  private static let events: Int32 =
    IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_CLOSE_WRITE | IN_ATTRIB | IN_MOVE_SELF | IN_DELETE_SELF

  private let delay: OneShotTimer = OneShotTimer()
  private let onChange: @MainActor () -> Void
  private var inotify: Inotify?

  /// Why no change is noticed.
  package private(set) var failure: SystemError?
  private var patterns: [String] = []
  /// For each folder that is watched, patterns for the names that matter in it.
  private var names: [Int32: [String]] = [:]

  package init(onChange: @escaping @MainActor () -> Void) {
    self.onChange = onChange
  }

  /// They are absolute, and take the place of those before.
  package func watch(_ new: [String]) {
    guard new != patterns else { return }
    patterns = new
    if inotify == nil {
      do { (inotify, failure) = (try Inotify { [weak self] in self?.readEvents() }, nil) } catch { failure = error }
    }
    updateWatches()
  }

  /// Each pattern is watched in the deepest folder that exists on its way.
  private func updateWatches() {
    let former = names
    names = [:]
    for pattern in patterns {
      let parts = pattern.pathComponents
      let fixed = parts.dropLast().prefix { !Glob.hasWildcards($0) }
      let folder = ("/" + fixed.joined(separator: "/")).nearestExisting
      guard let name = parts.dropFirst(folder.pathComponents.count).first,
        let watch = try? inotify?.watch(folder, for: Self.events)
      else { continue }
      names[watch, default: []].append(name)
    }
    for watch in former.keys where names[watch] == nil { inotify?.remove(watch) }
  }

  private func readEvents() {
    let isRelevant = (inotify?.takeEvents() ?? []).contains { event in
      guard let patterns = names[event.watch] else { return event.watch < 0 }
      return event.name.isEmpty || patterns.contains { $0 == event.name || fnmatch($0, event.name, FNM_PERIOD) == 0 }
    }
    guard isRelevant else { return }
    delay.schedule(milliseconds: 80) { [weak self] in
      self?.updateWatches()
      self?.onChange()
    }
  }
}
