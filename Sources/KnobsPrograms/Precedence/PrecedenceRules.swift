import KnobsDocument
import KnobsGLib

/// When two lines are about one setting, and what becomes of the earlier: all that a format and its entry say of that.
struct PrecedenceRules: Sendable {
  /// The setting that a key names.
  struct Name: Equatable, Sendable {
    let folded: String
    /// Whether the key is on when the setting is off.
    let isInverted: Bool
  }

  let format: ConfigFormat
  let entry: Profile?
  let includes: IncludeRules
  let tables: TableRules

  init(format: ConfigFormat, entry: Profile?) {
    self.format = format
    self.entry = entry
    includes = entry?.includes ?? IncludeRules()
    tables = TableRules(of: format, top: entry?.top)
  }

  /// Whether a line with another key, or in another table, may decide a setting within one file.
  var relatesKeys: Bool { tables.areRelated || format.hasRelatedKeys || entry?.negation != nil }
  /// Whether anything but a key's own line may decide it.
  var haveEffect: Bool { relatesKeys || format.hasCommands || entry?.includes != nil }

  var firstLineWins: Bool { includes.winner.map { $0 == .first } ?? format.firstLineWins }

  func name(of key: String) -> Name {
    if let plain = withoutNegation(key) { return Name(folded: format.folded(plain), isInverted: true) }
    let opposite = format.opposite(of: key)
    return Name(folded: opposite ?? format.folded(key), isInverted: opposite != nil)
  }

  /// Nil if the key has none.
  func withoutNegation(_ key: String) -> String? {
    guard let negation = entry?.negation, !negation.isEmpty, key.hasPrefix(negation) else { return nil }
    return String(key.dropFirst(negation.count))
  }

  /// What the lines share that compete for one place: the setting's name, or the first of those that exclude each other.
  func slot(of name: Name) -> String { format.alternatives(to: name.folded).first ?? name.folded }

  /// The other settings that a key changes, as `alang-append` does `alang`. Where it is no list, it may give them its value.
  func keysChanged(by key: String) -> (keys: [String], getItsValue: Bool) {
    if let keys = includes.alsoSets[key] { return (keys, !format.collects(key)) }
    return (includes.modifiers.first(where: key.hasSuffix).map { [String(key.dropLast($0.count))] } ?? [], false)
  }

  /// The blocks that the lines of a table stand in. One of several sections of a name is no other file's.
  func tables(of table: ConfigPath, in file: FileReading) -> [[String]] {
    let keys = table.steps.map { $0.key ?? "\(file.realPath)[\($0.index ?? 0)]" }
    guard !tables.isGeneral(keys) else { return file.scope }
    return (includes.isTextual || tables.outlastsHeadings(keys) ? [] : file.scope) + [keys]
  }

  /// Those under which the lines of the innermost of some blocks are filed. Nil if they may hold in any table.
  func names(of blocks: [[String]]) -> [String]? { blocks.last.flatMap(tables.names) }

  /// A block with several names as one for each, since another may cover only some of them.
  func tablesByName(_ blocks: [[String]]) -> [[[String]]] {
    let single = names(of: blocks)?.compactMap(tables.block) ?? []
    return single.isEmpty ? [blocks] : single.map { [$0] }
  }

  func collects(_ key: ConfigPath) -> Bool {
    format.collects(key.keys.last ?? "") || key.isAmong(includes.collecting ?? []) || key.isAmong(includes.neverEmptied)
  }

  func isEmptied(_ key: ConfigPath) -> Bool { !firstLineWins && !key.isAmong(includes.neverEmptied) }
  func isReplaced(_ key: ConfigPath) -> Bool { key.isAmong(includes.replacing) }
}

extension ConfigPath {
  /// Whether a pattern matches its keys, joined by dots.
  package func isAmong(_ patterns: [String]) -> Bool {
    !patterns.isEmpty && keys.map(\.withoutBrackets).joined(separator: ".").matches(anyOf: patterns)
  }
}
