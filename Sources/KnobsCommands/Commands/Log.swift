import KnobsDocument
import KnobsSession
import KnobsStore
import KnobsText

extension Command {
  static let log: Command = Command(
    name: "log", summary: tr("Print the file's history, the latest version first"),
    options: [.everything, .since, .count],
    takesBrokenFile: true, takesMissingFile: true, takesForeignFile: true
  ) { call in
    var printer = VersionPrinter(asJSON: call.arguments.has(.json))
    let (since, count) = (call.arguments.since, call.arguments.count)
    guard !call.arguments.has(.everything) else {
      let sources = HistorySources(in: call.workspace)
      for record in Timeline(since: since, limit: count).records.prefix(count) {
        do {
          let source = try sources.source(record.source)
          try printer.print(record.version, of: source.store, as: ChangeOrigin(of: source))
        } catch let error as StoreError {
          printMessage(error.description)
        }
      }
      return try printer.finish()
    }
    let history = call.store.history.versions
    let numbers = history.numbers
    var printed = 0
    for number in numbers.reversed() where printed < count {
      guard let version = history.readableVersion(number), version.time >= since else { continue }
      try printer.print(version, of: call.store)
      printed += 1
    }
    try printer.finish()
    if numbers.isEmpty, !printer.asJSON { printMessage(call.error(.noHistory).description) }
  }
}

/// Prints each version as soon as it is known.
@MainActor
private struct VersionPrinter {
  let asJSON: Bool
  var isFirst: Bool = true

  mutating func print(_ recorded: History.Version, of store: Store, as origin: ChangeOrigin? = nil) throws {
    var version = recorded
    version.keys = version.keys.map(store.messages.masker.masking(name:))
    let diff = try store.history.diff(of: version.number)
    guard asJSON else {
      return try output((origin.map { $0.name.escapingControls() + "  " } ?? "") + version.text(diff: diff))
    }
    let record = version.json(diff: diff)
    let lines = (origin?.adding(to: record) ?? record).json(indent: "  ").lines
    try output((isFirst ? "[" : ",") + lines.map { "\n  " + $0 }.joined(), terminator: "")
    isFirst = false
  }

  func finish() throws(CommandError) {
    if asJSON { try output(isFirst ? "[]" : "\n]") }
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
