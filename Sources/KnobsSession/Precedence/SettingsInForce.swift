import KnobsDocument
import KnobsGLib
import KnobsPrograms
import KnobsStore

/// What the rows of a file show of one state of its program's files.
@MainActor
final class SettingsInForce {
  private static let noteLimit: Int = 3

  let router: EditRouter
  /// By the folded path of each table.
  private lazy var addedKeys: [String: [String]] = findAddedKeys()
  private lazy var includeLines: [ConfigPath: [IncludeLine]] = Dictionary(grouping: resolver.includeLines, by: \.path)

  init(_ router: EditRouter) {
    self.router = router
  }

  var resolver: Resolver { router.resolver }

  func keys(addedTo table: ConfigPath) -> [String] { addedKeys[folded(table)] ?? [] }

  func value(at key: ConfigPath) -> ValueInForce? {
    if let lines = includeLines[key] { return Self.value(including: lines.flatMap(\.targets)) }
    guard key.lastKey != nil else { return nil }
    let resolution = resolver.resolve(key)
    var value = ValueInForce()
    if let line = resolution.displacedLine {
      var note = LineNote(.displaced, file: line.path)
      note.line = line.number
      (value.standing, value.notes) = (resolution.value.map { .inherited($0) } ?? .unset, [note])
      return value
    }
    guard !resolution.lines.isEmpty || !resolution.conditional.isEmpty else {
      guard addedKeys[folded(key)] != nil, !router.openDocument.has(key) else { return nil }
      value.standing = .inherited(.emptyTable)
      return value
    }
    value.standing = standing(of: key, by: resolution)
    value.isRemovable = router.canRemove(resolution)
    let notes = notes(on: key, by: resolution, shown: value.standing)
    value.notes = Array(
      (notes + resolution.conditional.map { Self.note(.sometimes(condition: $0.condition), on: $0) }).prefix(
        Self.noteLimit))
    return value
  }

  private func standing(of key: ConfigPath, by resolution: Resolution) -> ValueInForce.Standing {
    let lines = resolution.shownLines
    guard let last = lines.last else { return .asWritten }
    if resolution.outcome == .unset, !last.isOwn { return .unset }
    guard lines.count == 1, let value = last.value, resolution.outcome != .unknown else {
      guard !resolution.isAdditive else { return .asWritten }
      guard let value = resolution.value else { return resolution.outcome == .unset ? .unset : .asWritten }
      // What is appended is told in a note, since an edit of the whole would keep it a second time.
      return lines[0].isOwn ? .asWritten : .inherited(value)
    }
    guard !(last.isOwn && last.assignment.isLine(at: key)), value.isScalar else { return .asWritten }
    return last.isOwn ? .own(value) : .inherited(value)
  }

  private func notes(on key: ConfigPath, by resolution: Resolution, shown: ValueInForce.Standing) -> [LineNote] {
    let isOverridden = resolution.overridingLine != nil
    return resolution.contributors.compactMap { line in
      if line.isRival { return Self.note(.excludes, on: line) }
      guard line.assignment.isValue else {
        return Self.note(line.isWhole ? (isOverridden ? .overrides : .gives) : .changes, on: line)
      }
      if line.isOwn, line.assignment.key == key || shown != .asWritten { return nil }
      let isShown = shown != .asWritten && resolution.shownLines.first == line
      return Self.note(resolution.isAdditive && !isShown ? .adds : isOverridden ? .overrides : .gives, on: line)
    }
  }

  private static func note(_ kind: LineNote.Kind, on line: Resolution.Line) -> LineNote {
    var note = LineNote(kind, file: line.place.path)
    (note.line, note.value) = (line.place.number, line.value)
    note.key = line.assignment.isValue || line.isRival ? line.assignment.key : nil
    return note
  }

  private static func value(including targets: [String]) -> ValueInForce {
    var value = ValueInForce()
    value.notes = targets.prefix(10).map { LineNote(.included(exists: fileExists(at: $0)), file: $0) }
    return value
  }

  private func folded(_ table: ConfigPath) -> String {
    let names = table.keys.map(\.withoutBrackets)
    return ConfigPath((names.prefix(1).map { $0.lowercased() } + names.dropFirst()).map { .key($0) }).description
  }

  private func findAddedKeys() -> [String: [String]] {
    var keys: [String: [String]] = [:]
    for key in resolver.keysOfOtherFiles {
      for depth in key.steps.indices {
        keys[folded(ConfigPath(key.steps[..<depth])), default: []].append(key.keys[depth])
      }
    }
    return keys.mapValues { $0.uniqued() }
  }
}
