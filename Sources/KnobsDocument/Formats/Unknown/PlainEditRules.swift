/// Tells whether an edit is plain: whether all common readers of keys and values take it alike.
///
/// A plain edit changes, adds or removes one whole line, beside lines of the same shape, and brings no syntax of its own.
struct PlainEditRules {
  private let syntax: INISyntax
  private let change: ProposedChange
  private let habits: FileHabits
  private let ends: LineEnds

  init(syntax: INISyntax, change: ProposedChange) {
    self.syntax = syntax
    self.change = change
    habits = FileHabits(of: change.site, syntax: syntax)
    ends = LineEnds(of: change.site, marks: syntax.commentMarks)
  }

  var doubt: Doubt? { (syntax.dialect.isVouchedFor ? causeInNamedFormat : cause).map(Doubt.unknownReader) }

  private var site: EditSite { change.site }

  /// That the file is INI settles where its lines go and end, but not how its reader quotes and escapes.
  private var causeInNamedFormat: NotPlain? {
    let isTouched = change.site.path == change.edit.path && change.edit.path.lastKey != nil
    if isTouched, site.node.scalar != nil, ends.isLeftOpen(site.node.span) { return .continuedLine }
    return change.newTexts.firstNonNil(
      PlainTextRules(habits: habits, hints: change.hints, replacing: change.replaced).causeWithoutExample)
  }

  private var cause: NotPlain? {
    let (node, path) = (site.node, change.edit.path)
    let isRepeatedKey = site.path == path && node.isList && path.lastKey != nil
    switch change.edit {
    case .set where isRepeatedKey, .remove where isRepeatedKey, .rename where isRepeatedKey:
      return .repeatedKey(path)
    case .set(_, let value) where change.replaced?.scalar != nil:
      return causeOfReplacing(node, by: value)
    case .set(_, let value), .write(_, let value, _), .insert(_, let value):
      return causeOfAdding(value, at: path)
    case .remove:
      return causeOfTakingOut(node)
    case .move:
      return causeOfTakingOut(site.parent.node)
    case .rename(_, let name):
      return node.plainValues.contains(where: ends.isContinued)
        ? .continuedLine : cause(ofName: name, in: site.parent.node)
    }
  }

  private func causeOfReplacing(_ node: Node, by value: ConfigValue) -> NotPlain? {
    if ends.isContinued(node) { return .continuedLine }
    if node.isFlag { return .flag }
    let texts = PlainTextRules(habits: habits, hints: change.hints, replacing: node)
    if change.newTexts.contains(where: { ends.mayEndInComment(node, becoming: $0) }) { return .possibleComment }
    if value.list != nil, habits.hasGroups(in: site.parent.node) { return .groups }
    return change.newTexts.firstNonNil(texts.cause)
  }

  private func causeOfTakingOut(_ node: Node) -> NotPlain? {
    let lines = node.plainValues
    if lines.contains(where: ends.isContinued) { return .continuedLine }
    if lines.contains(where: ends.mayHoldSecondSetting) { return .possibleComment }
    let table = site.trail.last { $0.isTable } ?? site.root
    let isRepeated = site.parent.node.isList && node.scalar != nil || node.isList
    return isRepeated && !node.isSection && habits.hasGroups(in: table) ? .groups : nil
  }

  private func causeOfAdding(_ value: ConfigValue, at path: ConfigPath) -> NotPlain? {
    // An insertion has the site of the item that makes room for it.
    let outer = site.path == path ? site.parent : site
    let names = path.steps.dropFirst(outer.path.steps.count).compactMap(\.key)
    let addsSection = names.count > 1 || value.table != nil || value.list?.first?.table != nil
    let placeCause = addsSection ? causeOfAddingSection(names.first) : causeOfAddingLine(to: outer, at: path)
    let newNames = names + value.leafPaths().flatMap(\.keys)
    let texts = PlainTextRules(habits: habits, hints: change.hints, replacing: nil)
    return placeCause ?? newNames.firstNonNil { cause(ofName: $0, in: outer.node) }
      ?? change.newTexts.firstNonNil(texts.cause)
  }

  private func causeOfAddingSection(_ name: String?) -> NotPlain? {
    guard syntax.dialect.sections != .none, !change.hints.isDocumented, !habits.showsSections, !habits.isEmpty else {
      return nil
    }
    return .firstSection(name ?? "")
  }

  private func causeOfAddingLine(to outer: EditSite, at path: ConfigPath) -> NotPlain? {
    let table = outer.trail.last { $0.isTable } ?? outer.root
    let neighbours = outer.node.isList ? outer.node.children : [table.lastOwnLine].compactMap { $0 }
    if neighbours.contains(where: ends.isContinued) { return .afterContinuedLine }
    if habits.hasGroups(in: table) { return .groups }
    guard !change.hints.isDocumented else { return nil }
    if table === outer.root, neighbours.isEmpty, table.hasSections, !habits.showsKeysAboveSections {
      return .aboveSections
    }
    return habits.showsSeparator || habits.isEmpty ? nil : .separator
  }

  /// Some readers ignore case, and some take a truth word for a value wherever it stands.
  private func cause(ofName name: String, in table: Node) -> NotPlain? {
    let isTaken = table.keys.contains { $0 != name && $0.lowercased() == name.lowercased() }
    let isReserved = habits.mayHaveExpressions && PlainTextRules.isReserved(name)
    let signs = name.utf8.filter { !$0.isDottedKey }
    let isOdd = !signs.isEmpty && !change.hints.isDocumented && !signs.allSatisfy(habits.signsInNames.contains)
    return isTaken || isReserved || isOdd ? .key(name) : nil
  }
}
