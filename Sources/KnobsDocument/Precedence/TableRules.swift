import KnobsGLib

/// In which tables a line holds besides its own. A table is given by the keys that lead to it.
package struct TableRules: Sendable {
  /// What the lines of one table are to another.
  package enum Relation: Sendable {
    case same
    /// They hold there too, and the order of the lines decides.
    case covers
    /// They hold there, unless it has a line of its own.
    case givesDefaults
    /// They hold there, but are read after all others.
    case fillsIn
    /// They hold there, and outrank its own.
    case outranks
    /// They take the place of its own at times.
    case conditional
    /// They are exceptions from it, as those of one host are from `Host *`.
    case narrower
    case unrelated
  }

  private let dialect: INIDialect?
  /// The section that is the same as the top of the file.
  private let top: String?

  package init(of format: ConfigFormat, top: String?) {
    dialect = format.syntax.lineDialect
    self.top = top
  }

  /// Whether any two tables have to do with each other.
  package var areRelated: Bool {
    guard let dialect, top == nil else { return top != nil }
    return [.keywords, .headings].contains(dialect.sections) || dialect.defaultSection != nil
      || !dialect.conditionalSections.isEmpty
  }

  /// Whether a table copies its defaults where it begins, and so misses those that follow.
  package var copiesDefaults: Bool { dialect?.defaultSection != nil }

  /// Whether a conditional table's lines win over the general ones wherever they stand.
  package var conditionsOutrank: Bool { blocks?.overrideTop != false }

  /// Whether a block has patterns for names, and not a condition.
  package func isForNames(_ block: [String]) -> Bool { blocks.map { block.first == $0.withPatterns } ?? false }

  /// The keys whose values so far a block's condition may test.
  package var testedKeys: [String] {
    blocks.map { Array($0.criteria.values) + $0.accountCriteria.values }?.filter { !$0.isEmpty } ?? []
  }

  package var topSection: ConfigPath? { top.map { ConfigPath([.key($0)]) } }

  /// The block that is for one name alone.
  package func block(for name: String) -> [String]? { blocks.map { [$0.withPatterns, name] } }

  /// Where a new line for all tables goes, if not to the top of the file.
  package func generalTable(forNew key: String) -> ConfigPath? {
    guard let blocks, !blocks.withPatterns.isEmpty, dialect?.names.folded(key).isAmong(blocks.topKeys) == false else {
      return nil
    }
    return ConfigPath([.key(blocks.withPatterns), .key("*")])
  }

  /// Whether a table goes on under the headings that follow it, which are otherwise the same as the top of the file.
  package func outlastsHeadings(_ table: [String]) -> Bool { dialect?.sections == .headings && !isGeneral(table) }

  /// Whether a table is the same as the top of the file.
  package func isGeneral(_ table: [String]) -> Bool {
    guard let name = table.first, table != [top] else { return true }
    if let blocks { return blocks.isGeneral(table) }
    return dialect?.sections == .headings && !isConditional(name)
  }

  /// Those that a table is for. Nil if it is for others too.
  package func names(of table: [String]) -> [String]? {
    if isGeneral(table) || isDefaultSection(table) || isConditional(table[0]) { return nil }
    guard let blocks else { return [table.map(\.withoutBrackets).joined(separator: ".").lowercased()] }
    return blocks.plainNames(of: table)
  }

  /// Patterns of which one fits one of the `examples` of each table that the lines of this one hold in, or a value of
  /// their `testedKeys`.
  package func patterns(of table: [String]) -> [String] {
    guard let blocks, !isGeneral(table) else { return names(of: table) ?? ["*"] }
    return blocks.requirements(of: table).first.flatMap { $0.wanted.isEmpty ? nil : $0.wanted } ?? ["*"]
  }

  /// Nil if the lines of any other table may bear on this one.
  package func examples(of table: [String]) -> [String]? {
    guard let blocks else { return names(of: table) ?? [] }
    let examples = isGeneral(table) ? [] : blocks.requirements(of: table).map(\.examples)
    return examples.isEmpty || examples.contains([]) ? nil : Array(examples.joined())
  }

  /// `valueSoFar` gives what one of the `testedKeys` has for a name where the block of `own` begins.
  package func relation(of own: [String], to table: [String], valueSoFar: (_ key: String, _ name: String) -> String?)
    -> Relation
  {
    if isSame(own, table) || (isGeneral(own) && isGeneral(table)) { return .same }
    if let blocks { return blocks.relation(of: own, to: table, valueSoFar: valueSoFar) }
    if isGeneral(own) { return isConditional(table[0]) ? .givesDefaults : .unrelated }
    if isGeneral(table) { return isConditional(own[0]) ? .conditional : .unrelated }
    return isDefaultSection(own) ? .givesDefaults : .unrelated
  }

  /// Whether a block has the program read all files once more.
  package func asksForFinalPass(_ block: [String]) -> Bool { blocks?.isFinal(block) == true }

  /// What a line in all of the blocks `own` is to a table in that pass, when `value` has those of the first.
  package func relationInFinalPass(
    of own: [[String]], to table: [String], value: (_ key: String, _ name: String) -> String?
  ) -> Relation? {
    guard let blocks else { return nil }
    let outcomes = own.map { blocks.holdsInFinalPass($0, for: table, value: value) }
    return outcomes.contains(false) ? nil : outcomes.contains(nil) ? .conditional : .fillsIn
  }

  private var blocks: KeywordBlocks? { dialect?.sections == .keywords ? dialect?.blocks : nil }

  /// Only the first name of a table ignores case, where any does.
  private func isSame(_ table: [String], _ other: [String]) -> Bool {
    guard let names = dialect?.names else { return table == other }
    func folded(_ name: String) -> String { names.foldedSection(name.withoutBrackets) }
    return table.first.map(folded) == other.first.map(folded)
      && table.dropFirst().map(\.withoutBrackets) == other.dropFirst().map(\.withoutBrackets)
  }

  private func isDefaultSection(_ table: [String]) -> Bool {
    dialect?.defaultSection.map { isSame([$0], table) } == true
  }

  private func isConditional(_ name: String) -> Bool {
    dialect.map { !$0.conditionalSections.isEmpty && name.matches(anyOf: $0.conditionalSections) } ?? false
  }
}

extension String {
  /// A section that has the name of a key beside it is called `[name]`.
  package var withoutBrackets: String { hasPrefix("[") && hasSuffix("]") ? String(dropFirst().dropLast()) : self }
}
