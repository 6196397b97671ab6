import CGLib
import Glibc

/// Another program that runs beside this one, with a socket for its standard input. No shell is involved.
@MainActor
package final class Companion {
  package struct NotStarted: Error {
    package let reason: String
  }

  /// This end of the socket, which the caller closes. No other child gets it.
  package let socket: Int32

  /// Gets the status, which is -1 if a signal ended the program, and the start of what it has complained of.
  package var onExit: @MainActor (_ status: Int, _ errors: String) -> Void = { _, _ in }

  private let errors: Int32
  private var id: GPid?

  /// Starts the program as a child of the main thread, since it may have asked to end with the thread that started it.
  package init(_ command: [String]) throws(NotStarted) {
    var ends: [Int32] = [-1, -1]
    var pipe: [Int32] = [-1, -1]
    let type = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
    let isOpen = socketpair(AF_UNIX, type, 0, &ends) == 0 && socketpair(AF_UNIX, type, 0, &pipe) == 0
    var reason = String(cString: strerror(errno))
    var child: GPid = 0
    if isOpen { reason = Self.start(command, input: ends[1], output: pipe[1], id: &child) }
    for descriptor in [ends[1], pipe[1]] { close(descriptor) }
    guard child > 0 else {
      for descriptor in [ends[0], pipe[0]] { close(descriptor) }
      throw NotStarted(reason: reason)
    }
    (socket, errors, id) = (ends[0], pipe[0], child)
    g_child_watch_add(
      child,
      { _, status, data in
        guard let data else { return }
        let companion = Unmanaged<Companion>.fromOpaque(data).takeRetainedValue()
        MainActor.assumeIsolated { companion.didExit(status) }
      }, Unmanaged.passRetained(self).toOpaque())
  }

  /// Asks it to end, which has no effect once it has become another user's.
  package func terminate() {
    if let id { kill(id, SIGTERM) }
  }

  /// Returns why it has not started, if it has not.
  private static func start(_ command: [String], input: Int32, output: Int32, id: inout GPid) -> String {
    var error: UnsafeMutablePointer<GError>?
    defer { g_clear_error(&error) }
    _ = command.withCStrings { words in
      g_spawn_async_with_fds("/", words, nil, G_SPAWN_DO_NOT_REAP_CHILD, nil, nil, &id, input, output, output, &error)
    }
    return String(borrowing: error?.pointee.message)
  }

  private func didExit(_ status: Int32) {
    id = nil
    var bytes = [UInt8](repeating: 0, count: 4096)
    let count = recv(errors, &bytes, bytes.count, Int32(MSG_DONTWAIT))
    close(errors)
    let text = String(decoding: bytes.prefix(max(0, count)), as: UTF8.self)
    onExit(Int(exitStatusIn: status), text)
  }
}
