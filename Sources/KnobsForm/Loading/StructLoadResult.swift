import KnobsDocument

/// What loading has made of a file, without the config's type. Its paths have the present names of keys.
struct StructLoadResult {
  var renamed: MigratedValues = MigratedValues(.emptyTable)
  var decoding: ConfigDecoder = ConfigDecoder()
  var decodingReport: DecodingReport = DecodingReport()
  var problems: [ValueProblem] = []

  /// The config that came of it, encoded again.
  var result: ConfigValue?

  /// How many rows that config has, those of its items too.
  var rowCount: Int = 0

  var values: ConfigValue { renamed.values }

  /// The edits that save the ids which items have been given.
  var idEdits: [ConfigEdit] {
    decodingReport.givenIDs.sorted { $0.key.description < $1.key.description }.map { .set($0.key, $0.value) }
  }

  /// Whether the file gives a key its value, if only by way of a former one.
  func isSet(_ key: ConfigPath) -> Bool { values[key] != nil || decodingReport.derived[key] != nil }

  func edits(from old: EncodedValue, to new: EncodedValue, intent: ChangeIntent) -> [ConfigEdit] {
    StructDiff(from: old, to: new, intent: intent, decodingReport: decodingReport, decoding: decoding).edits(in: values)
  }

  /// Whether it has more problems of some kind than each of the others.
  func hasProblem(beyond others: StructLoadResult...) -> Bool {
    let known = others.map { counts(of: $0.problems) }
    return counts(of: problems).contains { shape, count in known.allSatisfy { count > $0[shape, default: 0] } }
  }

  /// Why `edits` must not turn this file into `new`. They are meant to give the config `intended`, if that is known.
  func validationError(to new: StructLoadResult, after edits: [ConfigEdit], intended: ConfigValue?) -> ValueProblem? {
    if let key = edits.firstNonNil(erasedKey) {
      return ValueProblem(at: key, InputError.resetFirst)
    }
    let isAsIntended = intended != nil && new.result == intended
    // An item that has just been added is yet to be filled in.
    if isAsIntended, new.rowCount > rowCount { return nil }
    let written = edits.filter { $0 != .remove($0.path) }.map(\.path)
    let atEdits = new.problems.filter { written.contains(where: $0.path.overlaps) }
    // Items may have moved, so a problem is known by its shape.
    let before = counts(of: problems)
    let after = counts(of: new.problems)
    let added = (atEdits + new.problems).first { problem in
      after[problem.path.shape, default: 0] > before[problem.path.shape, default: 0]
    }
    if added != nil || isAsIntended { return added }
    return atEdits.first { problem in written.contains(where: problem.path.starts) }
  }

  /// The keys to remove for a reset of `keys`.
  ///
  /// A bad value goes that stands where their table should. So does a table without a default, such as the payload of
  /// an enum, when nothing is left in it.
  func removals(resetting keys: [ConfigPath]) -> [ConfigEdit] {
    let blockers = problems.map(\.path).filter { path in
      values[path]?.table == nil && keys.contains { $0.starts(with: path) }
    }
    let paths = (keys + blockers).filter { !$0.isRoot }.uniqued()
    guard let rest = try? values.applying(paths.map { .remove($0) }) else { return [] }
    return paths.map { emptiedTable(around: $0, in: rest) ?? $0 }.uniqued().map { .remove($0) }
  }

  /// The key of a value of the wrong shape that `edit` would write a collection over.
  ///
  /// Adding one member does not mean that all of it is to go. A word may give way to an enum's case, which is a table.
  private func erasedKey(by edit: ConfigEdit) -> ConfigPath? {
    guard case .set(let key, let new) = edit, !new.isScalar else { return nil }
    guard let old = values[key]?.nonNull, old != decoding.nilValue, old.type != new.type, !old.isEmptyContainer else {
      return nil
    }
    let isCase = new.table?.values.allSatisfy { $0.table != nil } == true
    if old.isScalar, isCase { return nil }
    return problems.contains { $0.path == key } ? key : nil
  }

  private func emptiedTable(around key: ConfigPath, in rest: ConfigValue) -> ConfigPath? {
    var table = key.parent
    guard table.lastKey != nil, !table.isInItem, values[key] != nil else { return nil }
    guard rest[table] == .emptyTable, decoding.defaults?[table] == nil else { return nil }
    while table.parent.lastKey != nil, rest[table.parent]?.table?.count == 1 { table = table.parent }
    return table
  }

  private func counts(of problems: [ValueProblem]) -> [ConfigPath: Int] {
    Dictionary(problems.map { ($0.path.shape, 1) }, uniquingKeysWith: +)
  }
}

extension DecodingReport {
  /// Where the file has the items of a list that has `count` in the config. Those that it lacks come after its own.
  func places(ofItemsIn list: ConfigPath, count: Int) -> [Int] {
    let items = lists[list]?.items ?? []
    let read = items.indices.filter { items[$0] != nil }
    return Array((read + (items.count..<items.count + count)).prefix(count))
  }
}
