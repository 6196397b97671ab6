import KnobsDocument

/// Finds the line to change for a value, or the place for a new one. It tries each on a copy, and asks the resolver again.
struct LinePlacer {
  private struct Candidate {
    let file: FileReading
    /// The key of the line, as that file has it.
    let line: ConfigPath
    let edits: [ConfigEdit]
    var addsLine: Bool = true
  }

  private let router: EditRouter
  private let key: ConfigPath
  private let value: ConfigValue
  private let expansion: Expansion?
  private let resolution: Resolution
  private let narrower: [Assignment]

  init(router: EditRouter, key: ConfigPath, value: ConfigValue, expansion: Expansion?) {
    let rules = router.resolver.rules
    // A negated key can only say yes.
    if let plain = key.lastKey.flatMap(rules.withoutNegation), let opposite = value.inverted,
      BooleanWord(opposite.plainText)?.isOn == true
    {
      (self.key, self.value) = (key.parent.appending(.key(plain)), opposite)
    } else {
      (self.key, self.value) = (key, value)
    }
    (self.router, self.expansion) = (router, expansion)
    resolution = router.resolver.resolve(self.key)
    narrower = resolution.isAdditive || rules.collects(self.key) ? [] : router.resolver.narrowerLines(than: self.key)
  }

  var route: Route {
    let usual = newLine(at: paths[0], in: resolver.own, placement: nil)
    if let rival = resolution.winners.first(where: \.isRival), rival.relation == .same {
      return route(by: usual, objection: .excluded(by: rival.assignment.key.lastKey ?? "", at: rival.place.description))
    }
    let candidates = changes + newLines
    if let first = candidates.first, isCertain(first) { return route(by: first) }
    var (objections, acceptable) = ([Doubt](), Candidate?.none)
    for candidate in candidates {
      guard let edited = try? editedDocuments(by: candidate) else { continue }
      let after = router.files.resolver(about: key, edited: edited)
      let ownObjection = claim(of: candidate).objection(in: after) { place($0, without: candidate, in: edited) }
      if let objection = ownObjection ?? overriddenException(in: after) {
        objections.append(objection)
      } else if !candidate.addsLine || exceptions(in: after.resolve(key)).count >= exceptions(in: resolution).count {
        return route(by: candidate)
      } else {
        acceptable = acceptable ?? candidate
      }
    }
    if let acceptable { return route(by: acceptable) }
    // Without any objection the format has refused them all, and is left to say why.
    return route(by: objections.isEmpty ? candidates.first ?? usual : usual, objection: objections.first)
  }

  private var resolver: Resolver { router.resolver }
  private var rules: PrecedenceRules { resolver.rules }
  private var name: String { key.lastKey ?? "" }

  /// Where a new line may stand, the best first.
  private var paths: [ConfigPath] {
    guard rules.tables.isGeneral(key.parent.keys), resolver.own.scope.isEmpty else { return [key] }
    let general = key.parent.isRoot && resolution.lines.allSatisfy { !$0.isOwn || $0.assignment.key != key }
    let tables = [general ? rules.tables.generalTable(forNew: name) : nil, key.parent, .root, rules.tables.topSection]
    return tables.compactMap { $0?.appending(.key(name)) }.uniqued()
  }

  private func route(by candidate: Candidate, objection: Doubt? = nil) -> Route {
    let part = Route.Part(file: candidate.file, edits: candidate.edits)
    return Route(parts: [part], objection: objection, claim: objection == nil ? claim(of: candidate) : nil)
  }

  private func claim(of candidate: Candidate) -> Claim {
    Claim(key: key, realPath: candidate.file.realPath, line: candidate.line)
  }

  // The candidates.

  /// The ways to change the one line that counts, if the user may.
  private var changes: [Candidate] {
    let counting = resolution.shownLines
    // Where lines add up, those of other files stay, unless the key's whole block is there.
    let addsOwn = resolution.isAdditive && !counting.contains(where: \.isOwn) && !rules.isReplaced(key) && home == nil
    guard let winner = counting.last, counting.count == 1 || value.list != nil, !addsOwn,
      winner.relation == .same, !winner.isRival, winner.assignment.isValue, router.mayChange(winner.assignment.file)
    else { return [] }
    let (line, file) = (winner.assignment, winner.assignment.file)
    let path = value.list == nil ? line.source.path : line.key
    guard line.name.isInverted != rules.name(of: name).isInverted else {
      return [Candidate(file: file, line: line.key, edits: [edit(path, value, in: file)], addsLine: false)]
    }
    guard let opposite = value.inverted else { return [] }
    let isSame =
      BooleanWord(opposite.plainText)?.isOn == line.source.effect.value.flatMap { BooleanWord($0.plainText) }?.isOn
    guard !isSame else { return [Candidate(file: file, line: line.key, edits: [], addsLine: false)] }
    guard let plain = line.key.lastKey.flatMap(rules.withoutNegation) else {
      return [Candidate(file: file, line: line.key, edits: [edit(path, opposite, in: file)], addsLine: false)]
    }
    let renamed = line.key.parent.appending(.key(plain))
    let existing = resolution.lines.last {
      $0.place.realPath == file.realPath && !$0.assignment.name.isInverted && $0.relation == .same
    }
    let target = existing?.assignment.key ?? renamed
    let first: ConfigEdit = existing == nil ? .rename(line.key, to: plain) : .remove(line.key)
    return [Candidate(file: file, line: target, edits: [first, edit(target, value, in: file)], addsLine: false)]
  }

  /// The header of the key's table in a file that the open one includes, if only that has it.
  private var home: Header? {
    guard rules.tables.areRelated, !rules.tables.isGeneral(key.parent.keys), !key.isInItem else { return nil }
    guard !router.openDocument.has(key.parent) else { return nil }
    let headers = resolver.headers(of: rules.tables(of: key.parent, in: resolver.own))
    guard !headers.contains(where: { $0.file.realPath == resolver.own.realPath }) else { return nil }
    return headers.first { router.mayChange($0.file) }
  }

  private var newLines: [Candidate] {
    let atHome = home.map { newLine(at: $0.path.appending(.key(name)), in: $0.file, placement: nil) }
    let early = firstConditionalInclude.map { newLine(at: paths[0], in: resolver.own, placement: .above(line: $0)) }
    let usual = [atHome, early, newLine(at: paths[0], in: resolver.own, placement: nil)].compactMap { $0 }
    let others =
      (blocker.map { $0.file.includers.map(\.realPath) + [$0.file.realPath] } ?? [])
      + resolver.own.includers.map(\.realPath)
    let files = [resolver.own] + resolver.reading.files.filter { others.contains($0.realPath) && $0.scope.isEmpty }
    return usual
      + files.uniqued(by: \.realPath).filter(router.mayChange).flatMap { file in
        placements(in: file).flatMap { placement in paths.map { newLine(at: $0, in: file, placement: placement) } }
      }
  }

  /// A new section goes above this line, or else the included file could never have its own value for the key.
  private var firstConditionalInclude: Int? {
    guard !rules.firstLineWins, !router.openDocument.has(key.parent), !key.isAmong(rules.includes.allKeys) else {
      return nil
    }
    let own = resolver.includeLines.filter { $0.place.realPath == resolver.own.realPath }
    return own.first { $0.path.isAmong(rules.includes.conditionalKeys) }?.place.number
  }

  /// The lines that are meant to take the place of a general value at times, as those of git's `includeIf` are.
  private func exceptions(in resolution: Resolution) -> [Resolution.Line] {
    guard !rules.format.hasCommands, !resolution.isAdditive else { return [] }
    return resolution.conditional.filter { $0.relation != .conditional || rules.tables.isGeneral(key.parent.keys) }
  }

  /// The line that a new one has to beat.
  private var blocker: Assignment? {
    let known = resolution.lines.filter { $0.relation != .givesDefaults }.map { ($0.position * 2 + 1, $0.assignment) }
    // A default above a file that was not read would override the hosts in that.
    let mayHaveNarrower = !rules.tables.conditionsOutrank && rules.tables.isGeneral(key.parent.keys)
    let unknown = mayHaveNarrower ? [] : resolver.unknownLines(beating: nil, for: key).map { ($0.blockStart * 2, $0) }
    let inOrder = (known + unknown).sorted { $0.0 < $1.0 }.map(\.1)
    return rules.firstLineWins ? inOrder.first : inOrder.last
  }

  private func placements(in file: FileReading) -> [LinePlacement] {
    let beating = blocker?.anchor(in: file.realPath).map {
      rules.firstLineWins ? LinePlacement.above(line: $0) : .below(line: $0)
    }
    let end = resolver.reading.openEnds.first {
      $0.place.realPath == file.realPath && $0.table ?? key.parent == key.parent
    }
    let exception =
      rules.firstLineWins ? nil : exceptions(in: resolution).firstNonNil { $0.assignment.anchor(in: file.realPath) }
    return [end.map { .above(line: $0.place.number) }, exception.map { .above(line: $0) }, beating, .last].compactMap {
      $0
    }
  }

  private func newLine(at path: ConfigPath, in file: FileReading, placement: LinePlacement?) -> Candidate {
    // The file may have the names in another case, but must not take them for another key.
    let resolved = try? router.document(of: file)?.resolve(path)
    let isSameKey =
      resolved?.steps.count == path.steps.count && resolved?.lastKey.map(rules.name) == rules.name(of: name)
    let spelled = isSameKey ? resolved ?? path : path
    let inherits = resolution.contributors.contains { $0.place.realPath != file.realPath }
    let replaces = rules.isReplaced(key) && inherits && value.isScalar && value != .string("")
    let new = replaces ? ConfigValue.list([.string(""), value]) : value
    return Candidate(file: file, line: spelled, edits: [edit(spelled, new, in: file, placement: placement)])
  }

  /// Only a plain edit of the key itself may be held back while it is being typed.
  private func edit(_ path: ConfigPath, _ new: ConfigValue, in file: FileReading, placement: LinePlacement? = nil)
    -> ConfigEdit
  {
    let isPlain = path == key && file.realPath == resolver.own.realPath && placement == nil && expansion == nil
    return isPlain ? .set(path, new) : .write(path, new, WriteOptions(placement: placement, expansion: expansion))
  }

  // Trying them.

  /// Whether no other line has a say, so that there is no need to try it.
  private func isCertain(_ candidate: Candidate) -> Bool {
    let reading = resolver.reading
    guard reading.unknownLines.isEmpty, reading.replacement == nil, !rules.isReplaced(key) else { return false }
    guard candidate.addsLine else { return candidate.edits.count < 2 && !resolver.mayDisplace }
    return resolution.lines.isEmpty && narrower.isEmpty && !resolver.mayDisplace
      && exceptions(in: resolution).isEmpty
  }

  private func editedDocuments(by candidate: Candidate) throws(DocumentError) -> [String: ConfigDocument] {
    var document = router.document(of: candidate.file) ?? ConfigDocument(emptyIn: rules.format)
    try document.apply(candidate.edits)
    return router.edited.merging([candidate.file.realPath: document]) { $1 }
  }

  /// A refusal names a line by the number that it has in the user's file, and not in the copy.
  private func place(_ line: FileLine, without candidate: Candidate, in edited: [String: ConfigDocument]) -> FileLine {
    guard line.realPath == candidate.file.realPath, let new = edited[line.realPath]?.bytes else { return line }
    let old = router.document(of: candidate.file)?.bytes ?? []
    func lineEnds(in bytes: some Sequence<UInt8>) -> Int { bytes.count { $0 == UInt8(ascii: "\n") } }
    let unmoved = lineEnds(in: zip(old, new).prefix { $0 == $1 }.map(\.0))
    let number = line.number - (line.number > unmoved + 1 ? lineEnds(in: new) - lineEnds(in: old) : 0)
    return FileLine(path: line.path, realPath: line.realPath, number: number)
  }

  private func overriddenException(in after: Resolver) -> Doubt? {
    let ownership = FileOwnership(files: router.files, resolver: resolver)
    let overridden = narrower.first { line in
      !ownership.isOthers(line.file.path)
        && rules.tablesByName(line.tables).contains { tables in
          resolver.resolve(key, in: tables).winners.contains { $0.assignment == line }
            && after.resolve(key, in: tables).winners.first?.assignment.tables != line.tables
        }
    }
    return overridden.map { .wouldOverride($0.place.description) }
  }
}
