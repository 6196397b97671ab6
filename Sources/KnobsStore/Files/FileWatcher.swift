import Glibc
import KnobsGLib

/// Tells when a file has changed and its writer has finished.
///
/// It watches the file; the folder of each link on the way to it; its own folder or, while that is missing, the nearest
/// one that exists; and all folders above those, for being moved or deleted.
@MainActor
final class FileWatcher: BackendWatcher {
  private struct Watch {
    let path: String

    /// Whether only its own moving or deletion matters. A busy home folder must not wake the program.
    var isAncestor: Bool = true

    /// The names that matter in it.
    var names: Set<String> = []
  }

  /// How long a file may stay empty or missing before that counts as its new state.
  private static let absenceGrace: Duration = .milliseconds(600)

  /// How long a writer may keep the file open without writing before it counts as finished.
  private static let writerGrace: Duration = .seconds(5)

  private static let ownEvents: Int32 = IN_MOVE_SELF | IN_DELETE_SELF
  private static let allEvents: Int32 =
    ownEvents | IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO
    | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB

  private(set) var failure: SystemError?

  private let path: String
  private let delay: OneShotTimer = OneShotTimer()
  private let onChange: @MainActor () -> Void
  private var inotify: Inotify?
  private var watches: [Int32: Watch] = [:]
  private var sinceLastEvent: Stopwatch?
  private var eventCount: Int = 0
  private var isOpenForWriting: Bool = false
  private var hadContent: Bool = false

  init(path: String, onChange: @escaping @MainActor () -> Void) {
    self.path = path
    self.onChange = onChange
    do {
      inotify = try Inotify { [weak self] in self?.readEvents() }
      updateWatches()
    } catch {
      failure = error
    }
    hadContent = hasContent
  }

  func poll() -> (eventCount: Int, isMidWrite: Bool) {
    readEvents()
    return (eventCount, checkForUnfinishedWrite())
  }

  /// Whether the file looks as if an editor were halfway through saving it.
  private func checkForUnfinishedWrite() -> Bool {
    let quiet = sinceLastEvent?.elapsed ?? Self.writerGrace
    let hasContent = hasContent
    if isOpenForWriting, quiet < Self.writerGrace { return true }
    if hadContent, !hasContent, quiet < Self.absenceGrace { return true }
    hadContent = hasContent
    return false
  }

  private var hasContent: Bool {
    var status = stat()
    return stat(path, &status) == 0 && status.st_size > 0
  }

  private func readEvents() {
    let events = (inotify?.takeEvents() ?? []).filter(isRelevant)
    guard !events.isEmpty else { return }
    let endsOfWriting = IN_CLOSE_WRITE | IN_MOVED_TO | IN_DELETE
    for event in events {
      if event.mask & IN_MODIFY != 0 { isOpenForWriting = true }
      if event.mask & endsOfWriting != 0 { isOpenForWriting = false }
    }
    sinceLastEvent = Stopwatch()
    eventCount += 1
    updateWatches()
    reportWhenFinished()
  }

  private func isRelevant(_ event: Inotify.Event) -> Bool {
    guard let watch = watches[event.watch] else { return event.watch < 0 }
    return event.name.isEmpty || watch.names.contains(event.name)
  }

  private func reportWhenFinished() {
    delay.schedule(milliseconds: 40) { [weak self] in
      guard let self else { return }
      if poll().isMidWrite { reportWhenFinished() } else { onChange() }
    }
  }

  private func updateWatches() {
    let former = watches
    watches = [:]
    failure = nil
    let resolved = try? ResolvedPath(path)
    for entry in (resolved?.links ?? []) + [resolved?.target ?? path] { watchWay(to: entry) }
    // A write through another hard link is reported only to a watch on the file itself.
    if let file = add(path) { watches[file]?.isAncestor = false }
    for watch in watches.values where watch.isAncestor {
      _ = try? inotify?.watch(watch.path, for: Self.ownEvents)
    }
    for id in former.keys where watches[id] == nil { inotify?.remove(id) }
  }

  /// From the top down, so that a folder which appears meanwhile is either found here or reported by its parent.
  private func watchWay(to entry: String) {
    var folder = "/"
    var nearest: (id: Int32, name: String)?
    for name in entry.pathComponents {
      if let id = add(folder) { nearest = (id, name) }
      folder += name + "/"
    }
    guard let nearest else { return }
    watches[nearest.id]?.isAncestor = false
    watches[nearest.id]?.names.insert(nearest.name)
  }

  /// What is missing or closed to the user cannot be watched, and that is no failure.
  private func add(_ path: String) -> Int32? {
    do {
      guard let id = try inotify?.watch(path, for: Self.allEvents) else { return nil }
      if watches[id] == nil { watches[id] = Watch(path: path) }
      return id
    } catch {
      if error.isLimit || error.code == ENOMEM { failure = error }
      return nil
    }
  }
}
