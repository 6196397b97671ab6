import CGLib
import KnobsDocument
import KnobsStore

/// The program.
@MainActor
package enum Knobs {
  static let id: String = "org.knobs.Knobs"
  static let version: String = "0.1.0"

  /// Runs with the arguments after the program's name, and returns the exit status.
  package static func run(_ words: [String]) -> Int32 {
    // A file is copied a few times on its way. Reusing that memory is cheaper than asking the kernel for it each time.
    knobs_keep_freed_memory()
    do {
      let raw = UnsafeBufferPointer(start: CommandLine.unsafeArgv, count: Int(CommandLine.argc)).dropFirst()
      guard raw.allSatisfy({ $0.flatMap { String(validatingCString: $0) } != nil }) else {
        throw Failure("an argument is not UTF-8")
      }
      try run(Arguments(words))
      return 0
    } catch let error as StoreError {
      printError(error.description.withoutControls)
      return 1
    } catch {
      let failure = error as? Failure ?? Failure("\(error)")
      if !failure.description.isEmpty { printError("knobs: " + failure.description.withoutControls) }
      return failure.status
    }
  }

  private static func run(_ arguments: Arguments) throws {
    if arguments.has(.help) { return try output(Arguments.help) }
    if arguments.has(.version) { return try output("knobs \(version)") }
    guard let command = arguments.command else { return try Windows.run(arguments) }
    let subject = try Subject(arguments)
    // Freeing a large file's values one by one takes longer than ending the process does.
    _ = Unmanaged.passRetained(subject.store)
    switch command {
    case .get: try subject.get(arguments)
    case .set: try subject.set(arguments)
    case .unset: try subject.unset(arguments)
    case .list: try subject.list(arguments)
    case .check: try subject.check(arguments)
    case .fetchSchema: try subject.fetchSchema()
    case .log: try subject.log(arguments)
    case .restore: try subject.restore(arguments)
    case .watch: try subject.watch(arguments)
    }
  }
}
