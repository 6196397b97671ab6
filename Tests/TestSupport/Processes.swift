/// A child process whose output goes to files.
@MainActor
package final class Child {
  private let process = Process()
  private let outputPath: String

  fileprivate init(_ arguments: [String], environment: [String: String], in folder: String) {
    outputPath = folder + "/.output-" + UUID().uuidString
    for path in [outputPath, outputPath + "-errors"] { _ = FileManager.default.createFile(atPath: path, contents: nil) }
    process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
    process.arguments = environment.map { "\($0)=\($1)" } + arguments
    process.currentDirectoryURL = URL(fileURLWithPath: folder)
    process.standardInput = FileHandle.nullDevice
    process.standardOutput = FileHandle(forWritingAtPath: outputPath)
    process.standardError = FileHandle(forWritingAtPath: outputPath + "-errors")
    XCTAssertNoThrow(try process.run())
  }

  package var id: Int32 { process.processIdentifier }
  package var isRunning: Bool { process.isRunning }
  package var status: Int32 { process.isRunning ? -1 : process.terminationStatus }
  package var output: String { text(at: outputPath) }
  package var errors: String { text(at: outputPath + "-errors") }

  package func signal(_ number: Int32) {
    if isRunning { kill(id, number) }
  }

  private func text(at path: String) -> String {
    String(decoding: FileManager.default.contents(atPath: path) ?? Data(), as: UTF8.self)
  }
}

extension MainLoopCase {
  /// The path of a program of this package.
  package func product(_ name: String) -> String { Bundle.main.bundleURL.appendingPathComponent(name).path }

  /// Starts a program in the scratch folder, which is also its HOME. It is killed if it outlives the test.
  package func start(_ arguments: [String], environment: [String: String] = [:]) -> Child {
    let scratch = [
      "HOME": folder, "XDG_CONFIG_HOME": folder + "/.config", "XDG_STATE_HOME": folder + "/.state",
      "XDG_CACHE_HOME": folder + "/.cache", "XDG_DATA_HOME": folder + "/.local/share",
    ]
    let child = Child(arguments, environment: scratch.merging(environment) { $1 }, in: folder)
    addTeardownBlock { MainActor.assumeIsolated { child.signal(SIGKILL) } }
    return child
  }

  @discardableResult
  package func run(_ arguments: [String], environment: [String: String] = [:]) -> Child {
    let child = start(arguments, environment: environment)
    wait(for: "\(arguments) to end") { !child.isRunning }
    return child
  }
}
