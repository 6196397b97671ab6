import KnobsDocument
import KnobsStore
import KnobsText

extension Command {
  static let log: Command = Command(
    name: "log", summary: tr("Print the file's history, the latest version first"),
    takesBrokenFile: true, takesMissingFile: true, takesForeignFile: true
  ) { call in
    let history = call.store.history.versions
    let numbers = history.numbers
    var separator = "["
    for number in numbers.reversed() {
      guard var version = history.readableVersion(number) else { continue }
      version.keys = version.keys.map(call.store.messages.masker.masking(name:))
      let diff = try call.store.history.diff(of: number)
      guard call.arguments.has(.json) else {
        try output(version.text(diff: diff))
        continue
      }
      // Each is printed as soon as it is known.
      let lines = version.json(diff: diff).json(indent: "  ").lines
      try output(separator + lines.map { "\n  " + $0 }.joined(), terminator: "")
      separator = ","
    }
    if call.arguments.has(.json) {
      try output(separator == "[" ? "[]" : "\n]")
    } else if numbers.isEmpty {
      printMessage(call.error(.noHistory).description)
    }
  }
}

extension VersionHistory {
  /// A damaged version is named, and does not hide the others.
  fileprivate func readableVersion(_ number: Int) -> History.Version? {
    do {
      return try read(number).version
    } catch {
      printMessage(error.description)
      return nil
    }
  }
}

extension History.Version {
  fileprivate func json(diff: String) -> ConfigValue {
    .object([
      "version": .integer(number),
      "time": .integer(time),
      "author": .string(authorText),
      "keys": .list(keys.map(ConfigValue.string)),
      "diff": .string(diff),
      "restored": restored.map { .integer($0) },
      "absent": isAbsent ? .bool(true) : nil,
    ])
  }

  /// A heading, and under it the diff without its two lines of file names.
  fileprivate func text(diff: String) -> String {
    var text = "\(number)  \(timeText)  \(authorText)  \(summary)".escapingControls() + "\n"
    for line in diff.lines.filter({ !$0.isEmpty }).dropFirst(2) {
      let content = line.hasSuffix("\r") ? String(line.dropLast()) : line
      text += "    \(content.escapingControls(except: "\t"))\n"
    }
    return text
  }
}
