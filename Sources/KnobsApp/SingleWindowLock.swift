import Dispatch
import Glibc
import KnobsGLib
import KnobsStore

/// Makes sure that a file has one window on a display, with or without a session bus.
///
/// The process that has the window holds a lock on a FIFO, into which any other writes its request.
@MainActor
final class SingleWindowLock {
  struct Request {
    var key: String = ""

    /// The launcher's token, without which a window manager will not let a window take the focus.
    var token: String = ""
  }

  var onRequest: @MainActor (Request) -> Void = { _ in }

  private let path: String
  private var source: (any DispatchSourceRead)?

  /// Fails if another window has the file, which is then asked to come to the front.
  init?(file: ConfigFile, key: String) {
    let identity = [file.realPath, Environment["DISPLAY"], Environment["WAYLAND_DISPLAY"]]
    path = Folders.runtime + "/knobs/" + identity.joined(separator: "\n").digest
    Folders.makeForUser(path.folder, isPrivate: true)
    if mkfifo(path, 0o600) == 0 { SudoOwnership.handOver(path) }
    // Where there can be no FIFO, a second window is the lesser evil.
    let descriptor = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC)
    guard descriptor >= 0 else { return }
    guard flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK else {
      let tokens = [Environment["XDG_ACTIVATION_TOKEN"], Environment["DESKTOP_STARTUP_ID"]]
      let token = tokens.first { !$0.isEmpty } ?? ""
      let line = Array("\(token)\t\(key)\n".utf8)
      _ = write(descriptor, line, line.count)
      close(descriptor)
      return nil
    }
    let source = DispatchSource.makeReadSource(fileDescriptor: descriptor, queue: .main)
    source.setEventHandler { [weak self] in
      MainActor.assumeIsolated { self?.readRequests(from: descriptor) }
    }
    source.setCancelHandler { @Sendable in close(descriptor) }
    source.activate()
    self.source = source
  }

  isolated deinit {
    release()
  }

  func release() {
    guard let source = source.take() else { return }
    unlink(path)
    source.cancel()
  }

  private func readRequests(from descriptor: Int32) {
    var buffer = [UInt8](repeating: 0, count: 1 << 16)
    let count = read(descriptor, &buffer, buffer.count)
    let text = String(decoding: buffer.prefix(max(0, count)), as: UTF8.self)
    for line in text.split(separator: "\n") {
      let token = line.prefix { $0 != "\t" }
      let key = line.dropFirst(token.count + 1)
      onRequest(Request(key: String(key), token: String(token)))
    }
  }
}
