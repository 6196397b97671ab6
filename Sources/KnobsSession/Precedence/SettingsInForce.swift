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

  private var last: (key: ConfigPath, value: ValueInForce?)?

  init(_ router: EditRouter) {
    self.router = router
  }

  var resolver: Resolver { router.resolver }

  func keys(addedTo table: ConfigPath) -> [String] { addedKeys.isEmpty ? [] : addedKeys[folded(table)] ?? [] }

  /// A row asks several times while it is made.
  func value(at key: ConfigPath) -> ValueInForce? {
    if let last, last.key == key { return last.value }
    let value = findValue(at: key)
    last = (key, value)
    return value
  }

  private func findValue(at key: ConfigPath) -> ValueInForce? {
    if !includeLines.isEmpty, let lines = includeLines[key] { return Self.value(including: lines.flatMap(\.targets)) }
    guard key.lastKey != nil, router.openDocument.value[key]?.table == nil else { return nil }
    let resolution = resolver.resolve(key)
    var value = ValueInForce()
    if let line = resolution.displacedLine {
      var note = LineNote(.displaced, file: line.path)
      note.line = line.number
      (value.standing, value.notes) = (resolution.value.map { .inherited($0) } ?? .unset, [note])
      return value
    }
    guard !resolution.lines.isEmpty || !resolution.conditional.isEmpty else {
      guard !keys(addedTo: key).isEmpty, !router.openDocument.has(key) else { return nil }
      (value.standing, value.isRemovable) = (.inherited(.emptyTable), router.canRemove(block: key))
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
      let hasOwnValue = lines.contains { $0.isOwn && $0.assignment.isValue }
      switch resolution.outcome {
      case .value(let value): return hasOwnValue ? .own(value) : .inherited(value)
      case .unset: return .unset
      case .unknown: return hasOwnValue || router.openDocument.has(key) ? .asWritten : .unknown
      }
    }
    guard !(last.isOwn && last.assignment.isLine(at: key)), value.isScalar else { return .asWritten }
    return last.isOwn ? .own(value) : .inherited(value)
  }

  private func notes(on key: ConfigPath, by resolution: Resolution, shown: ValueInForce.Standing) -> [LineNote] {
    let isOverridden = resolution.overridingLine != nil
    let firstShown = shown == .asWritten ? nil : resolution.shownLines.first?.place
    return resolution.contributors.compactMap { line in
      if line.isRival { return Self.note(.excludes, on: line) }
      guard line.assignment.isValue else {
        return Self.note(line.isWhole ? (isOverridden ? .overrides : .gives) : .changes, on: line)
      }
      if line.isOwn, line.assignment.key == key || shown != .asWritten { return nil }
      let isShown = line.place == firstShown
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
