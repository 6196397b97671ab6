import Glibc
import KnobsDocument
import KnobsGLib
import KnobsStore

/// Prints at once, so that a pipe sees each line, and fails if the text cannot be delivered.
func output(_ text: String, terminator: String = "\n") throws(CommandError) {
  var rest = Array((text + terminator).utf8)[...]
  while !rest.isEmpty {
    let count = rest.withUnsafeBytes { write(STDOUT_FILENO, $0.baseAddress, $0.count) }
    guard count >= 0 || errno == EINTR else { throw .cannotPrint(code: errno) }
    rest = rest.dropFirst(max(0, count))
  }
}

/// Prints lines with control characters as escapes, so that what comes from a file cannot drive the terminal.
func output(lines: [String]) throws(CommandError) {
  try output(lines.map { $0.escapingControls() + "\n" }.joined(), terminator: "")
}

/// Prints rows with their cells under each other. A cell that is very long pushes only its own row aside.
func output(columns rows: [[String]]) throws(CommandError) {
  let widths = (rows.first ?? []).indices.map { column in
    rows.map { $0[column].count }.filter { $0 <= 40 }.max() ?? 0
  }
  let lines = rows.map { row in
    let padded = zip(row.dropLast(), widths).map { $0 + String(repeating: " ", count: max(0, $1 - $0.count)) }
    return (padded + row.suffix(1)).joined(separator: "  ")
  }
  try output(lines: lines)
}

func output(json: ConfigValue) throws(CommandError) {
  try output(json.json(indent: "  "))
}

func printMessage(_ message: String) {
  printError(message.escapingControls())
}

extension ConfigValue {
  /// A JSON object of those fields that have a value.
  static func object(_ fields: KeyValuePairs<String, ConfigValue?>) -> ConfigValue {
    .table(ConfigTable(omittingNil: fields.map { ($0.key, $0.value) }))
  }
}

/// All of standard input.
func readInput() throws(CommandError) -> [UInt8] {
  do {
    return try ConfigFile.readAll(STDIN_FILENO, expecting: 0, limit: ConfigFile.sizeLimit)
  } catch {
    throw error.code == EFBIG ? .inputIsTooLarge : .cannotReadInput(error)
  }
}
