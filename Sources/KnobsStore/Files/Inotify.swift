import CGLib
import Dispatch
import Glibc

/// An inotify instance that is read on the main queue, which works with and without a GLib loop and never polls.
@MainActor
final class Inotify {
  struct Event {
    /// Negative when events were lost.
    let watch: Int32
    let mask: Int32

    /// Empty for what happened to the watched file or folder itself.
    let name: String
  }

  private let descriptor: Int32
  private let source: any DispatchSourceRead

  init(onEvents: @escaping @MainActor () -> Void) throws(SystemError) {
    let descriptor = try checked(inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC)))
    self.descriptor = descriptor
    source = DispatchSource.makeReadSource(fileDescriptor: descriptor, queue: .main)
    source.setEventHandler { MainActor.assumeIsolated(onEvents) }
    source.setCancelHandler { @Sendable in close(descriptor) }
    source.activate()
  }

  isolated deinit {
    source.cancel()
  }

  /// Watches a path for these events, in place of any that it was watched for.
  func watch(_ path: String, for mask: Int32) throws(SystemError) -> Int32 {
    try checked(inotify_add_watch(descriptor, path, UInt32(mask)))
  }

  func remove(_ watch: Int32) {
    inotify_rm_watch(descriptor, watch)
  }

  func takeEvents() -> [Event] {
    var events: [Event] = []
    var buffer = [UInt8](repeating: 0, count: 8192)
    while case let count = read(descriptor, &buffer, buffer.count), count > 0 {
      var offset = 0
      while offset < count {
        let event = buffer.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset, as: inotify_event.self) }
        offset += MemoryLayout<inotify_event>.size
        let name = buffer[offset..<offset + Int(event.len)].prefix { $0 != 0 }
        offset += Int(event.len)
        let mask = Int32(truncatingIfNeeded: event.mask)
        events.append(Event(watch: event.wd, mask: mask, name: String(decoding: name, as: UTF8.self)))
      }
    }
    return events
  }
}
