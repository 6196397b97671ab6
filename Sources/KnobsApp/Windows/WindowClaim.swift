import CGLib
import Dispatch
import Glibc
import KnobsStore

/// Makes sure that a file has one window on a display, with or without a session bus.
///
/// The process that has the window holds a lock on a FIFO, into which any other writes its request.
@MainActor
final class WindowClaim {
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
    func variable(_ name: String) -> String { getenv(name).map { String(cString: $0) } ?? "" }
    let folder = (g_get_user_runtime_dir().map { String(cString: $0) } ?? "") + "/knobs"
    path =
      folder + "/" + [file.realPath, variable("DISPLAY"), variable("WAYLAND_DISPLAY")].joined(separator: "\n").digest
    g_mkdir_with_parents(folder, 0o700)
    mkfifo(path, 0o600)
    // Where there can be no FIFO, a second window is the lesser evil.
    let descriptor = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC)
    guard descriptor >= 0 else { return }
    guard flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK else {
      let token = [variable("XDG_ACTIVATION_TOKEN"), variable("DESKTOP_STARTUP_ID")].first { !$0.isEmpty } ?? ""
      let line = Array("\(token)\t\(key)\n".utf8)
      _ = write(descriptor, line, line.count)
      close(descriptor)
      return nil
    }
    let source = DispatchSource.makeReadSource(fileDescriptor: descriptor, queue: .main)
    source.setEventHandler { [weak self] in MainActor.assumeIsolated { self?.readRequests(from: descriptor) } }
    source.setCancelHandler { @Sendable in close(descriptor) }
    source.activate()
    self.source = source
  }

  isolated deinit {
    release()
  }

  func release() {
    guard let source else { return }
    unlink(path)
    source.cancel()
    self.source = nil
  }

  private func readRequests(from descriptor: Int32) {
    var buffer = [UInt8](repeating: 0, count: 1 << 16)
    let count = read(descriptor, &buffer, buffer.count)
    for line in String(decoding: buffer.prefix(max(0, count)), as: UTF8.self).split(separator: "\n") {
      let fields = line.split(separator: "\t", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
      onRequest(Request(key: fields.dropFirst().first ?? "", token: fields[0]))
    }
  }
}
