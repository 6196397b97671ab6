import Glibc
import KnobsDocument
import KnobsGLib

/// Prints at once, so that a pipe sees each line, and fails if the text cannot be delivered.
func output(_ text: String, terminator: String = "\n") throws(CommandFault) {
  var rest = Array((text + terminator).utf8)[...]
  while !rest.isEmpty {
    let count = rest.withUnsafeBytes { write(STDOUT_FILENO, $0.baseAddress, $0.count) }
    guard count >= 0 || errno == EINTR else { throw .cannotPrint(code: errno) }
    rest = rest.dropFirst(max(0, count))
  }
}

/// Prints lines with control characters as escapes, so that what comes from a file cannot drive the terminal.
func output(lines: [String]) throws(CommandFault) {
  try output(lines.map { $0.escapingControls() + "\n" }.joined(), terminator: "")
}

func output(json: ConfigValue) throws(CommandFault) {
  try output(json.json(indent: "  "))
}

/// Prints a diff. A terminal gets control characters as escapes; a pipe gets what `patch` needs.
func output(diff: String) throws(CommandFault) {
  let isTerminal = isatty(STDOUT_FILENO) != 0
  try output(isTerminal ? diff.escapingControls(except: "\n\t") : diff, terminator: "")
}

func complain(_ message: String) {
  printError(message.escapingControls())
}

extension ConfigValue {
  /// A JSON object of those fields that have a value.
  static func object(_ fields: KeyValuePairs<String, ConfigValue?>) -> ConfigValue {
    .table(ConfigTable(omittingNil: fields.map { ($0.key, $0.value) }))
  }
}
