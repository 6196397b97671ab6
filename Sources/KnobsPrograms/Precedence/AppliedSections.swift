import KnobsDocument
import KnobsManual

/// Puts the lines of a section in the place of a line that applies it, as `profile=fast` does.
struct AppliedSections {
  /// Sections that apply each other could otherwise multiply without end.
  private static let limit: Int = 100

  let rules: PrecedenceRules
  let wanted: WantedKeys

  func expanding(_ assignments: [Assignment]) -> [Assignment] {
    guard let key = rules.includes.applying.map(rules.name) else { return assignments }
    let sections = Dictionary(grouping: assignments, by: \.tables)
    var left = Self.limit
    func expanded(_ line: Assignment) -> [Assignment] {
      guard line.name == key, line.tables.isEmpty, let names = line.source.effect.value?.plainText else {
        return [line]
      }
      let applied = names.split(separator: ",").flatMap { name -> [Assignment] in
        guard left > 0 else { return [] }
        left -= 1
        let lines = builtIn(String(name), appliedBy: line) + (sections[[[String(name)]]] ?? [])
        return lines.map { $0.applied(by: line) }.flatMap(expanded)
      }
      return [line] + applied
    }
    return assignments.flatMap(expanded)
  }

  private func builtIn(_ name: String, appliedBy line: Assignment) -> [Assignment] {
    values(ofBuiltIn: name).filter { wanted.contains($0.key) && $0.key != rules.includes.applying }.map { entry in
      var assignment = line
      assignment.name = rules.name(of: entry.key)
      assignment.source.effect = .set(.string(entry.fallback ?? ""))
      return assignment
    }
  }

  private func values(ofBuiltIn name: String) -> [ManualEntry] {
    guard let command = rules.includes.showsBuiltIn?.words, let program = rules.entry?.executable(command[0], for: "")
    else { return [] }
    let arguments = command.dropFirst().map { $0.filling(["name": name]) }
    let cache = ManualCache(files: [program], topic: arguments, recipe: [])
    if let known = cache.read() { return known }
    guard let output = PrivateFolder.use({ $0.output(of: [program] + arguments) }),
      let document = try? ConfigDocument(bytes: Array(output.utf8), format: rules.format)
    else { return [] }
    let entries = SettingLineCollector.lines(of: document) { _ in true }.map { line in
      var entry = ManualEntry(tables: [[]], key: line.key.lastKey ?? "", help: "")
      entry.fallback = line.effect.value?.plainText
      return entry
    }
    cache.write(entries)
    return entries
  }
}
