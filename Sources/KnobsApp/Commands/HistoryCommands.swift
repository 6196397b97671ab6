import KnobsDocument
import KnobsStore

extension Subject {
  /// Prints each version with its diff, the latest first.
  func log(_ arguments: Arguments) throws {
    var objects: [ConfigValue] = []
    let numbers = store.history.numbers
    for number in numbers.reversed() {
      let version: History.Version
      do {
        version = try store.history.read(number).version
      } catch {
        printError(error.description.withoutControls)
        continue
      }
      let diff = try store.diff(of: number)
      guard !arguments.has(.json) else {
        let fields: [(String, ConfigValue?)] = [
          ("version", .integer(number)), ("time", .integer(version.time)), ("author", .string(version.authorText)),
          ("keys", .list(version.keys.map { .string($0) })), ("diff", .string(diff)),
          ("restored", version.restored.map { .integer($0) }),
        ]
        objects.append(.table(ConfigTable(omittingNil: fields)))
        continue
      }
      let lines = diff.utf8.split(separator: 0x0A).dropFirst(2).map { line in
        "    "
          + String(decoding: line.dropLast(line.last == 0x0D ? 1 : 0), as: UTF8.self).escaping {
            $0.isControl && $0 != "\t"
          } + "\n"
      }
      try output(
        "\(number)  \(version.timeText)  \(version.authorText)  \(version.summary)".withoutControls + "\n"
          + lines.joined())
    }
    if arguments.has(.json) {
      try output(ConfigValue.list(objects).json(indent: "  "))
    } else if numbers.isEmpty {
      printError("\(fileName): there is no history yet; it begins with the first change through Knobs".withoutControls)
    }
  }

  func restore(_ arguments: Arguments) throws {
    guard arguments.has(.dryRun) else { return try store.restore(arguments.number) }
    try output(
      diff: store.maskedDiff(from: store.sync.file.read() ?? [], to: store.history.read(arguments.number).bytes))
  }
}
