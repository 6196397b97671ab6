import KnobsDocument

/// Makes a config of a file's values that is within the limits and the rules of its rows.
///
/// A value that breaks one is left out, so that its default is in effect, and all is decoded again. An item has no
/// such default, and is withheld with its value.
@MainActor
final class StructLoader<Config: Codable & Equatable> {
  /// One decoding, with some keys left out.
  private struct Attempt {
    let config: Config
    let decodingReport: DecodingReport
    let rows: [any KeyedRow]

    @MainActor var brokenRules: [BrokenRule] { rows.flatMap(\.brokenRules) }
  }

  /// So often at most is the file decoded in search of what breaks a rule. After that, a rule is only reported.
  private static var trialLimit: Int { 200 }

  private let rows: [AnyRow<Config>]
  private let defaults: Config
  private var file: StructLoadResult = StructLoadResult()
  private var trials: Int = 0

  private init(rows: [AnyRow<Config>], defaults: Config) {
    self.rows = rows
    self.defaults = defaults
  }

  /// The `values` are those of the `document`, or follow from them by some edits.
  static func load(_ values: ConfigValue, like document: ConfigDocument, by reader: StructReader<Config>) -> (
    config: Config, file: StructLoadResult
  ) {
    let loader = StructLoader(rows: reader.rows, defaults: reader.defaults)
    loader.file.decoding = reader.decoding
    loader.file.decoding.use(document.format.traits)
    loader.file.renamed = MigratedValues(
      values, formerKeys: reader.declaredKeys.formerKeys, decoding: loader.file.decoding)
    for problem in loader.file.renamed.problems { loader.leaveOut([problem.path], because: problem.message) }
    let damaged = Set(document.nonUTF8Paths.compactMap { document.value[$0]?.string })
    loader.leaveOut(loader.file.values.paths(ofTextsWhere: damaged.contains), because: ParseError.valueIsNotUTF8)
    let config = loader.load()
    loader.file.result = ConfigValue(encoding: config)
    return (config, loader.file)
  }

  private func load() -> Config {
    var last = attempt()
    while let attempt = last, leaveOutBadValues(of: attempt) || leaveOutRuleBreaker(of: attempt) {
      last = self.attempt()
    }
    guard let last else {
      file.problems.append(ValueProblem(at: .root, InputError.notDecodable))
      return defaults
    }
    file.problems += last.decodingReport.problems.map { reworded($0, by: last.rows) }
    file.problems += last.brokenRules.map { ValueProblem(at: $0.row.keys.first ?? $0.row.base, $0.message) }
    file.decodingReport = last.decodingReport
    file.rowCount = last.rows.count
    return last.config
  }

  /// Returns whether any value was beyond its row's own limits.
  private func leaveOutBadValues(of attempt: Attempt) -> Bool {
    let count = file.decoding.ignored.count
    for row in attempt.rows {
      guard let validationError = row.validationError else { continue }
      let problems = attempt.decodingReport.problems
      // What could not be read is a problem already, and the row has its default.
      let keys = row.keys.filter { key in isRead(key, in: attempt) && !problems.contains { $0.path == key } }
      // An item that has just been added may be yet to be filled in.
      let isAsAdded = keys.allSatisfy { row.standIn(at: $0) == file.values[$0] }
      leaveOut(keys, because: validationError, withItems: !isAsAdded)
    }
    return file.decoding.ignored.count > count
  }

  /// Returns whether doing without some values satisfies one of the broken rules.
  private func leaveOutRuleBreaker(of attempt: Attempt) -> Bool {
    let broken = attempt.brokenRules
    for rule in broken {
      let others = Set(broken.map(\.id)).subtracting([rule.id])
      for suspects in suspects(of: rule.row, in: attempt) {
        guard let culprits = suspects.culprits(where: { breaksOnly(others, without: $0) }) else { continue }
        // A rule speaks of its own row, which has to be named where another value pays for it.
        let isOwn = culprits.contains { rule.row.keys.contains(where: $0.overlaps) }
        leaveOut(culprits, because: isOwn ? rule.message : VerbatimMessage("\(rule.row.title): \(rule.message.text)"))
        return true
      }
    }
    return false
  }

  /// The row's own value comes first, a list's item by item. Of the others, only a plain one is ever given up.
  private func suspects(of row: any KeyedRow, in attempt: Attempt) -> [[ConfigPath]] {
    let own = row.keys.filter { isRead($0, in: attempt) }
    let members = own.flatMap { key in
      (file.values[key]?.steps ?? []).reversed().map(key.appending).filter(isRead)
    }
    let leaves = file.values[row.base]?.leafPaths(under: row.base) ?? []
    let others = leaves.filter { file.values[$0]?.isScalar == true && isRead($0) && !own.contains($0) }
    return [members, own, others + own].filter { !$0.isEmpty }
  }

  private func breaksOnly(_ rules: Set<BrokenRule.ID>, without keys: Set<ConfigPath>) -> Bool {
    trials += 1
    guard trials <= Self.trialLimit, let attempt = attempt(without: keys) else { return false }
    return rules.isSuperset(of: attempt.brokenRules.map(\.id))
  }

  /// Also a value that an `init(from:)` has made of other keys comes from the file.
  private func isRead(_ key: ConfigPath, in attempt: Attempt) -> Bool {
    isRead(key) || (attempt.decodingReport.derived[key] != nil && !file.decoding.ignored.contains(key))
  }

  private func isRead(_ key: ConfigPath) -> Bool {
    !key.isRoot && file.values[key]?.nonNull != nil && !file.decoding.ignored.contains(key)
  }

  private func leaveOut(_ keys: [ConfigPath], because message: any Message, withItems: Bool = true) {
    file.decoding.ignored.formUnion(keys)
    for key in keys where withItems {
      guard let last = key.steps.lastIndex(where: { $0.index != nil }) else { continue }
      file.decoding.ignored.insert(ConfigPath(key.steps[...last]))
    }
    file.problems += keys.map { ValueProblem(at: $0, message) }
  }

  private func attempt(without keys: Set<ConfigPath> = []) -> Attempt? {
    var decoding = file.decoding
    decoding.ignored.formUnion(keys)
    guard let (config, decodingReport) = try? decoding.decode(file.values, as: Config.self) else { return nil }
    let placed = rows.placed(in: config, defaults: defaults, at: .root, from: .file(decodingReport))
    return Attempt(config: config, decodingReport: decodingReport, rows: placed)
  }

  /// A row knows more than the decoder about what would be accepted.
  private func reworded(_ problem: ValueProblem, by rows: [any KeyedRow]) -> ValueProblem {
    guard problem.message is ValueTypeError, let value = file.values[problem.path] else { return problem }
    let inputError = rows.firstNonNil { $0.inputError(for: value, at: problem.path) }
    return inputError.map { ValueProblem(at: problem.path, $0) } ?? problem
  }
}
