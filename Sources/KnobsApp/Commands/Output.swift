import Glibc
import KnobsDocument

/// A reason to end with exit status 1, or with 2 for wrong usage.
struct Failure: Error, CustomStringConvertible {
  /// Empty when all has been said already.
  let description: String
  private(set) var status: Int32 = 1

  init(_ description: String) {
    self.description = description
  }

  static func usage(_ description: String) -> Failure {
    var failure = Failure(description + "; see knobs --help")
    failure.status = 2
    return failure
  }
}

/// Prints at once, so that a pipe sees each line, and fails if the text cannot be delivered.
func output(_ text: String, terminator: String = "\n") throws {
  var rest = Array((text + terminator).utf8)[...]
  while !rest.isEmpty {
    let count = rest.withUnsafeBytes { write(STDOUT_FILENO, $0.baseAddress, $0.count) }
    guard count >= 0 || errno == EINTR else { throw Failure("cannot print: \(String(cString: strerror(errno)))") }
    rest = rest.dropFirst(max(0, count))
  }
}

/// Prints a diff. A terminal gets control characters as escapes; a pipe gets what `patch` needs.
func output(diff: String) throws {
  let isTerminal = isatty(STDOUT_FILENO) != 0
  try output(isTerminal ? diff.escaping { $0.isControl && $0 != "\n" && $0 != "\t" } : diff, terminator: "")
}

extension String {
  /// The text with control characters as escapes, so that what comes from a file cannot drive the terminal.
  var withoutControls: String { escaping(where: \.isControl) }
}
