import CGLib

/// A child process whose output goes to files.
///
/// GLib starts it, because Foundation's `Process` reads past a buffer as it lists the open descriptors, and can crash.
@MainActor
package final class Child {
  package private(set) var id: GPid = 0
  private let outputPath: String
  private var endStatus: Int32?

  fileprivate init(_ arguments: [String], environment: [String: String], input: Int32, in folder: String) {
    outputPath = folder + "/.output-" + UUID().uuidString
    let paths: [String] = [outputPath, outputPath + "-errors"]
    let files = paths.map { open($0, O_WRONLY | O_CREAT | O_CLOEXEC, 0o644) }
    // GLib forks this large process if it has to change the folder or to close descriptors. Otherwise it spawns.
    let command: [String] = ["/usr/bin/env", "--chdir", folder] + environment.map { "\($0)=\($1)" } + arguments
    let flags = GSpawnFlags(G_SPAWN_DO_NOT_REAP_CHILD.rawValue | G_SPAWN_LEAVE_DESCRIPTORS_OPEN.rawValue)
    var error: UnsafeMutablePointer<GError>?
    defer {
      for file in files { close(file) }
      g_clear_error(&error)
    }
    _ = command.withCStrings { words in
      g_spawn_async_with_fds(nil, words, nil, flags, nil, nil, &id, input, files[0], files[1], &error)
    }
    if let error {
      XCTFail("\(arguments) did not start: \(String(borrowing: error.pointee.message))")
      endStatus = 127
    }
  }

  package var isRunning: Bool { status == -1 }

  /// As a shell tells it, so 128 and the signal's number if a signal ended it. It is -1 while the child runs.
  package var status: Int32 {
    reap(options: WNOHANG)
    return endStatus ?? -1
  }

  package var output: String { text(at: outputPath) }
  package var errors: String { text(at: outputPath + "-errors") }

  package func signal(_ number: Int32) {
    if isRunning { kill(id, number) }
  }

  fileprivate func end() {
    signal(SIGKILL)
    reap(options: 0)
  }

  private func reap(options: Int32) {
    var report: Int32 = 0
    guard endStatus == nil, waitpid(id, &report, options) == id else { return }
    let signal = report & 0x7F
    endStatus = signal == 0 ? report >> 8 : 128 + signal
  }

  private func text(at path: String) -> String {
    String(decoding: FileManager.default.contents(atPath: path) ?? Data(), as: UTF8.self)
  }
}

extension MainLoopCase {
  /// The path of a program of this package.
  package func product(_ name: String) -> String { Bundle.main.bundleURL.appendingPathComponent(name).path }

  /// The path of an optimised program, as users run it. `scripts/test limits` builds them.
  package func releaseProduct(_ name: String) -> String {
    projectPath(".build/optimised/bin/" + name)
  }

  /// Starts a program in the scratch folder, which is also its HOME. It is killed if it outlives the test.
  package func start(_ arguments: [String], environment: [String: String] = [:], input: Int32 = -1) -> Child {
    let scratch = [
      "HOME": folder, "XDG_CONFIG_HOME": folder + "/.config", "XDG_STATE_HOME": folder + "/.state",
      "XDG_CACHE_HOME": folder + "/.cache", "XDG_DATA_HOME": folder + "/.local/share",
    ]
    let child = Child(arguments, environment: scratch.merging(environment) { $1 }, input: input, in: folder)
    addTeardownBlock { MainActor.assumeIsolated { child.end() } }
    return child
  }

  @discardableResult
  package func run(_ arguments: [String], environment: [String: String] = [:]) -> Child {
    let child = start(arguments, environment: environment)
    wait(for: "\(arguments) to end") { !child.isRunning }
    return child
  }
}
