import KnobsDocument
import KnobsGLib
import KnobsStore

/// Reads a file with its includes and drop-ins, in the order that their program does.
struct IncludeWalker {
  static let fileLimit: Int = 1000
  static let depthLimit: Int = 16
  static let byteLimit: Int = 8 << 20

  private let rules: PrecedenceRules
  private let wanted: WantedKeys
  private let documents: (ConfigFile) throws(StoreError) -> ConfigDocument?
  private var search: FileSearch
  private var copies: CopiedSections
  private var reading: Reading = Reading()
  /// Of the file that is being read and of those that include it, the outermost first.
  private var openDocuments: [ConfigDocument] = []
  private var deferred: [FileReading] = []
  private var budget: (files: Int, bytes: Int) = (fileLimit, byteLimit)
  /// The section that is open, where included text goes on with that.
  private var openSection: [String] = []

  /// All that the program reads when it starts from `main`. `own` is the file that is being edited.
  static func reading(
    from main: String, around own: ConfigFile, rules: PrecedenceRules, wanted: WantedKeys,
    documents: @escaping (ConfigFile) throws(StoreError) -> ConfigDocument?
  ) -> Reading {
    var walker = IncludeWalker(
      rules: rules, wanted: wanted, documents: documents, search: FileSearch(rules: rules, own: own),
      copies: CopiedSections(rules: rules))
    for path in walker.search.files(readWith: main) { walker.readWithDeferred(path) }
    let values = Dictionary(
      walker.reading.assignments.map { ($0.key.description, $0.source.effect.value?.plainText ?? "") }
    ) { $1 }
    for path in walker.search.dropIns(of: main, values: values) { walker.readWithDeferred(path) }
    var result = walker.result
    if let preferred = rules.entry?.file(replacing: main), result.files.contains(where: { $0.realPath == own.realPath })
    {
      result.replacement = preferred
    }
    return result
  }

  private var result: Reading {
    var result = reading
    result.warnings = (reading.warnings + (search.isExhausted ? [.tooManyNames] : [])).uniqued()
    (result.patterns, result.replacement) = (search.patterns.uniqued(), search.replacement)
    result.assignments = AppliedSections(rules: rules, wanted: wanted).expanding(reading.assignments)
    return result
  }

  private mutating func readWithDeferred(_ path: String) {
    read(FileReading(path: path, realPath: ConfigFile(path).realPath))
    while !deferred.isEmpty { read(deferred.removeFirst()) }
  }

  private mutating func read(_ file: FileReading) {
    guard !file.includers.contains(where: { $0.realPath == file.realPath }) else {
      return reading.warnings.append(.loop(file: file.path))
    }
    guard let document = document(of: file) else { return }
    reading.files.append(file)
    openDocuments.append(document)
    defer { openDocuments.removeLast() }
    var (file, blockStart) = (file, reading.assignments.count)
    for line in SettingLineCollector.lines(of: document, where: wanted.contains) {
      if line.effect == .open {
        (openSection, blockStart) = (line.path.keys, reading.assignments.count)
        if rules.tables.outlastsHeadings(line.path.keys) {
          file.scope = [line.path.keys]
          reading.openEnds.append(OpenEnd(place: file.line(line.line), table: nil))
        }
        let tables = tables(of: line.path, in: file)
        reading.headers.append(Header(file: file, path: line.path, tables: tables, position: blockStart))
      } else if let patterns = patterns(includedBy: line) {
        include(patterns, by: line, in: file)
      } else {
        reading.assignments += copies.expanding(assignments(of: line, in: file, blockStart: blockStart))
      }
    }
  }

  private mutating func document(of file: FileReading) -> ConfigDocument? {
    let isFirstOfOwn = file.realPath == search.own.realPath && !reading.files.contains { $0.realPath == file.realPath }
    guard isFirstOfOwn || (budget.files > 0 && budget.bytes > 0) else { return passOver(file, because: .tooManyFiles) }
    guard file.includers.count < Self.depthLimit else { return passOver(file, because: .tooDeep) }
    // A link to /dev/null is how a drop-in is masked.
    guard file.realPath != "/dev/null" else { return nil }
    do {
      let document = try documents(ConfigFile(file.path))
      if !isFirstOfOwn { budget = (budget.files - 1, budget.bytes - (document?.size ?? 0)) }
      return document
    } catch {
      budget.files -= 1
      let warning = IncludeWarning.unreadable(file: file.path, reason: error.cause.text)
      if error.isDenial { return passOver(file, because: warning) }
      reading.warnings.append(warning)
      return nil
    }
  }

  private mutating func passOver(_ file: FileReading, because warning: IncludeWarning) -> ConfigDocument? {
    reading.warnings.append(warning)
    let line = SettingLine(path: .root, effect: .compute, isEditable: false)
    let position = reading.assignments.count
    reading.unknownLines.append(
      Assignment(file: file, source: line, name: rules.name(of: ""), tables: file.scope, blockStart: position))
    return nil
  }

  private func assignments(of line: SettingLine, in file: FileReading, blockStart: Int) -> [Assignment] {
    guard let key = line.key.lastKey, !key.isEmpty else { return [] }
    let tables = tables(of: line.key.parent, in: file)
    let own = Assignment(file: file, source: line, name: rules.name(of: key), tables: tables, blockStart: blockStart)
    let (others, getItsValue) = rules.keysChanged(by: key)
    return [own]
      + others.map { name in
        var other = own
        other.name = rules.name(of: name)
        (other.source.effect, other.source.isEditable) = (getItsValue ? line.effect : .modify, false)
        return other
      }
  }

  private func tables(of table: ConfigPath, in file: FileReading) -> [[String]] {
    guard rules.includes.isTextual else { return rules.tables(of: table, in: file) }
    return openSection.isEmpty ? [] : [openSection]
  }

  /// Nil for a line that includes nothing.
  private func patterns(includedBy line: SettingLine) -> [String]? {
    if case .command(let words) = line.effect {
      let isInclude = words.first.map(rules.includes.commands.contains) == true
      return isInclude ? words.dropFirst().filter { !$0.hasPrefix("-") } : nil
    }
    guard line.key.isAmong(rules.includes.allKeys), let value = line.effect.value else { return nil }
    return (value.list ?? [value]).flatMap { rules.includes.hasWords ? $0.plainText.shellWords : [$0.plainText] }
  }

  private mutating func include(_ patterns: [String], by line: SettingLine, in file: FileReading) {
    let paths = patterns.compactMap(IncludePaths(rules: rules.includes, includer: file, documents: openDocuments).path)
    let targets = paths.flatMap { path in files(at: path.pattern).map { (path: $0, isGuess: path.isGuess) } }
    let missing = paths.map(\.pattern).filter { !Glob.hasWildcards($0) && !fileExists(at: $0) }
    let place = file.line(line.line)
    let named = (targets.map(\.path) + missing).uniqued()
    reading.includeLines.append(IncludeLine(place: place, path: line.path, targets: named))
    if rules.includes.isTextual { reading.openEnds.append(OpenEnd(place: place, table: line.key.parent)) }
    let isConditional = line.isConditional || line.key.isAmong(rules.includes.conditionalKeys)
    let condition = line.key.parent.isRoot ? place.description : line.key.parent.keys.joined(separator: " ")
    let scope = rules.includes.isScoped ? tables(of: line.key.parent, in: file) : []
    for (path, isGuess) in targets {
      let included = FileReading(
        path: path, realPath: ConfigFile(path).realPath, includers: file.includers + [place], scope: scope,
        condition: file.condition ?? (isConditional || isGuess ? condition : nil))
      if rules.includes.isDeferred { deferred.append(included) } else { read(included) }
    }
  }

  private mutating func files(at pattern: String) -> [String] {
    search.paths(matching: pattern, in: "/").flatMap { path in
      Folders.isFolder(path) ? search.paths(matching: rules.includes.inFolders ?? "*.conf", in: path) : [path]
    }
  }
}
