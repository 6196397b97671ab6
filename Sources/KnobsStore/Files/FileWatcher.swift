import CGLib
import Dispatch
import Glibc

/// Tells when a file has changed and its writer has finished.
///
/// It reads inotify on the main queue, which works with and without a GLib loop and never polls. It watches the file,
/// the folder of each link on the way to it, and its own folder or, while that is missing, the nearest one that exists.
@MainActor
final class FileWatcher {
  /// How long a file may stay empty or missing before that counts as its new state, in microseconds.
  private static let absenceGrace: Int = 600_000

  /// How long a writer may keep the file open without writing before it counts as finished.
  private static let writerGrace: Int = 5_000_000

  private let path: String
  private let descriptor: Int32
  private let source: any DispatchSourceRead
  private let delay: Delay = Delay()
  private let onChange: @MainActor () -> Void

  /// The names that matter in each watched folder; none for the file itself.
  private var watches: [Int32: Set<String>] = [:]
  private var lastEvent: Int?
  private var isOpenForWriting: Bool = false
  private var hadContent: Bool = false

  /// Fails when the user has no inotify instance left.
  init?(path: String, onChange: @escaping @MainActor () -> Void) {
    let descriptor = inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC))
    guard descriptor >= 0 else { return nil }
    self.path = path
    self.descriptor = descriptor
    self.onChange = onChange
    source = DispatchSource.makeReadSource(fileDescriptor: descriptor, queue: .main)
    source.setEventHandler { [weak self] in MainActor.assumeIsolated { self?.readEvents() } }
    source.setCancelHandler { @Sendable in close(descriptor) }
    source.activate()
    aim()
    var status = stat()
    hadContent = stat(path, &status) == 0 && status.st_size > 0
  }

  isolated deinit {
    source.cancel()
  }

  /// Whether the file looks as if an editor were halfway through saving it.
  var isMidWrite: Bool {
    readEvents()
    let quiet = lastEvent.map { g_get_monotonic_time() - $0 } ?? .max
    var status = stat()
    let hasContent = stat(path, &status) == 0 && status.st_size > 0
    if isOpenForWriting, quiet < Self.writerGrace { return true }
    if hadContent, !hasContent, quiet < Self.absenceGrace { return true }
    hadContent = hasContent
    return false
  }

  private func readEvents() {
    var buffer = [UInt8](repeating: 0, count: 8192)
    var isRelevant = false
    while case let count = read(descriptor, &buffer, buffer.count), count > 0 {
      var offset = 0
      while offset < count {
        let event = buffer.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset, as: inotify_event.self) }
        offset += MemoryLayout<inotify_event>.size
        let name = String(decoding: buffer[offset..<offset + Int(event.len)].prefix { $0 != 0 }, as: UTF8.self)
        offset += Int(event.len)
        guard event.wd < 0 || watches[event.wd].map({ name.isEmpty || $0.contains(name) }) == true else { continue }
        isRelevant = true
        if event.mask & UInt32(IN_MODIFY) != 0 { isOpenForWriting = true }
        if event.mask & UInt32(IN_CLOSE_WRITE | IN_MOVED_TO | IN_DELETE) != 0 { isOpenForWriting = false }
      }
    }
    guard isRelevant else { return }
    lastEvent = g_get_monotonic_time()
    aim()
    reportWhenFinished()
  }

  private func reportWhenFinished() {
    delay.schedule(milliseconds: 40) { [weak self] in
      guard let self else { return }
      if isMidWrite { reportWhenFinished() } else { onChange() }
    }
  }

  private func aim() {
    let resolved = try? ResolvedPath(path)
    let mask = UInt32(
      IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_MOVE_SELF
        | IN_DELETE_SELF)
    var wanted: [Int32: Set<String>] = [:]
    for entry in (resolved?.links ?? []) + [resolved?.target ?? path] {
      // From the top down, so that a folder which appears meanwhile is either found here or reported by its parent.
      var (folder, nearest): (String, (watch: Int32, name: String)?) = ("/", nil)
      for name in entry.pathComponents {
        let watch = inotify_add_watch(descriptor, folder, mask)
        if watch >= 0 {
          nearest = (watch, name)
          if watches[watch] == nil { watches[watch] = [] }
        }
        folder += name + "/"
      }
      if let nearest { wanted[nearest.watch, default: []].insert(nearest.name) }
    }
    // A write through another hard link is reported only to a watch on the file itself.
    let file = inotify_add_watch(descriptor, path, mask)
    if file >= 0, wanted[file] == nil { wanted[file] = [] }
    for watch in watches.keys where wanted[watch] == nil { inotify_rm_watch(descriptor, watch) }
    watches = wanted
  }
}
