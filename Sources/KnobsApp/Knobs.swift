import KnobsDocument
import KnobsStore

/// A reason to end with exit status 1, or with 2 for wrong usage.
struct Failure: Error, CustomStringConvertible {
  let description: String
  var status: Int32 = 1

  init(_ description: String) {
    self.description = description
  }

  static func usage(_ description: String) -> Failure {
    var failure = Failure(description + "; see knobs --help")
    failure.status = 2
    return failure
  }
}

/// The program.
@MainActor
package enum Knobs {
  static let id: String = "org.knobs.Knobs"
  static let version: String = "0.1.0"

  /// Runs with the arguments after the program's name, and returns the exit status.
  package static func run(_ arguments: [String]) -> Int32 {
    do {
      switch arguments.first {
      case "--help", "-h": print("Usage: knobs [--key KEY]\n\nOpens the preferences window, at the setting KEY.")
      case "--version": print("knobs \(version)")
      case "--key" where arguments.count == 2: try WindowCommand.run(key: ConfigPath(parsing: arguments[1]))
      case nil: try WindowCommand.run(key: nil)
      case let other?: throw Failure.usage("unexpected argument \(other.quoted())")
      }
      return 0
    } catch {
      printError("knobs: \(error)")
      return (error as? Failure)?.status ?? 1
    }
  }
}
