import KnobsDocument
import KnobsGLib
import KnobsStore

/// Reads a file with its includes and drop-ins, in the order that their program does.
struct IncludeWalker {
  private enum Step {
    case assignment(ConfigPath, ConfigValue)
    case include(patterns: [String], table: ConfigPath)
  }

  static let fileLimit: Int = 200
  static let depthLimit: Int = 16
  static let byteLimit: Int = 8 << 20

  private(set) var assignments: [KeyAssignment] = []
  private(set) var warnings: [IncludeWarning] = []
  private(set) var hasMetOwnFile: Bool = false
  private let rules: IncludeRules
  private let format: ConfigFormat
  /// The file that is being edited, with its unsaved changes.
  private let own: (realPath: String, document: ConfigDocument)
  /// The folded name of the only keys that are asked about; nil for all.
  private let wanted: String?
  private var glob: Glob = Glob()
  private var chain: [String] = []
  private var filesLeft: Int = fileLimit
  private var bytesLeft: Int = byteLimit

  init(
    from main: String, rules: IncludeRules, own: (realPath: String, document: ConfigDocument),
    about key: ConfigPath?
  ) {
    self.rules = rules
    format = own.document.format
    wanted = key.map { own.document.format.folded($0.keys.last ?? "") }
    self.own = own
    for path in files(readWith: main) { read(path, into: .root) }
    for pattern in rules.dropIns {
      for path in dropIns(matching: pattern, of: main) { read(path, into: .root) }
    }
    if glob.isExhausted { warnings.append(.tooManyNames) }
    warnings = warnings.uniqued()
  }

  /// The files that the program reads one after another, if `main` is one of them.
  private func files(readWith main: String) -> [String] {
    let named = rules.order.compactMap(\.expandingVariables)
    let order = named.uniqued { ConfigFile($0).realPath }
    let realMain = ConfigFile(main).realPath
    let isAmongThem = order.contains { ConfigFile($0).realPath == realMain }
    return isAmongThem ? order : [main]
  }

  private mutating func read(_ path: String, into table: ConfigPath) {
    let file = ConfigFile(path)
    guard !chain.contains(file.realPath) else { return warnings.append(.loop(file: path)) }
    guard chain.count < Self.depthLimit else { return warnings.append(.tooDeep) }
    guard let document = document(of: file) else { return }
    chain.append(file.realPath)
    defer { chain.removeLast() }
    let isOwn = file.realPath == own.realPath
    hasMetOwnFile = hasMetOwnFile || isOwn
    for (line, step) in steps(of: document) {
      switch step {
      case .assignment(let key, let value):
        let placed = key.keys.count == 1 ? table.appending(key) : key
        assignments.append(KeyAssignment(file: path, line: line, key: key, placed: placed, value: value, isOwn: isOwn))
      case .include(let patterns, let inner):
        let scope = inner.isRoot ? table : inner
        for target in patterns.flatMap({ targets(of: $0, in: path) }) {
          read(target, into: rules.isScoped ? scope : .root)
        }
      }
    }
  }

  private mutating func document(of file: ConfigFile) -> ConfigDocument? {
    let isOwn = file.realPath == own.realPath
    if isOwn, !hasMetOwnFile { return own.document }
    guard filesLeft > 0, bytesLeft > 0 else {
      warnings.append(.tooManyFiles)
      return nil
    }
    filesLeft -= 1
    do {
      // A link to /dev/null is how a drop-in is masked.
      guard file.realPath != "/dev/null" else { return nil }
      guard let bytes = isOwn ? own.document.bytes : try file.read() else { return nil }
      bytesLeft -= bytes.count
      return try ConfigDocument(bytes: bytes, format: format)
    } catch {
      let reason = (error as? StoreError)?.cause.text ?? "\(error)"
      warnings.append(.unreadable(file: file.path, reason: reason))
      return nil
    }
  }

  private func steps(of document: ConfigDocument) -> [(line: Int, step: Step)] {
    var found: [(path: ConfigPath, step: Step)] = []
    document.value.forEachPlainValue(under: .root) { path, value in
      if let step = step(of: value, at: path) { found.append((path, step)) }
    }
    let lines = document.locations(of: found.map(\.path)).map(\.line)
    var steps = zip(lines, found).map { (line: $0, step: $1.step) }
    for (line, command) in zip(document.linesOfOtherCommands, document.otherCommands) {
      let words = command.shellWords
      guard words.first.map(rules.commands.contains) == true else { continue }
      let patterns = words.dropFirst().filter { !$0.hasPrefix("-") }
      steps.append((line, .include(patterns: patterns, table: .root)))
    }
    return steps.sorted { $0.line < $1.line }
  }

  private func step(of value: ConfigValue, at path: ConfigPath) -> Step? {
    let key = path.lastIndex == nil ? path : path.parent
    let name = key.keys.joined(separator: ".")
    if name.matches(anyOf: rules.keys) {
      let text = value.plainText
      return .include(patterns: rules.hasWords ? text.shellWords : [text], table: key.parent)
    }
    if wanted == nil || format.folded(key.keys.last ?? "") == wanted { return .assignment(key, value) }
    let namesDropIns = rules.dropIns.contains { $0.holds(bytesOf: "{\(key)}") }
    return namesDropIns ? .assignment(key, value) : nil
  }

  private mutating func targets(of pattern: String, in includer: String) -> [String] {
    let mark = rules.folderMarks.first(where: pattern.hasPrefix) ?? ""
    let rest = String(pattern.dropFirst(mark.count))
    guard let expanded = rest.expandingVariables, !expanded.isEmpty else { return [] }
    return paths(matching: expanded, in: base(of: includer)).flatMap { path in
      Folders.isFolder(path) ? glob.paths(matching: path + "/*.conf") : [path]
    }
  }

  /// The folder from which a relative include starts.
  private func base(of includer: String) -> String {
    guard let base = rules.base else { return includer.folder }
    if let usual = base.expandingVariables, includer.hasPrefix(usual + "/") {
      return usual
    }
    // A copy of the program's files that lies elsewhere has its own neighbours.
    return (chain.first ?? includer).folder
  }

  private mutating func paths(matching pattern: String, in folder: String) -> [String] {
    glob.paths(matching: pattern.isAbsolutePath ? pattern : folder + "/" + pattern)
  }

  /// They are read in the order of their names, and of two with one name only that in the weightier folder.
  private mutating func dropIns(matching pattern: String, of main: String) -> [String] {
    var values: [String: String] = [:]
    for line in assignments { values[line.key.description] = line.value.plainText }
    values["name"] = main.fileName
    let filled = pattern.filling(values)
    let groups = rules.folders.map { $0.compactMap(\.expandingVariables) }
    let folders = groups.first { $0.contains(main.folder) } ?? [main.folder]
    let found = folders.flatMap { paths(matching: filled, in: $0) }
    return found.uniqued(by: \.fileName).sorted { $0.fileName < $1.fileName }
  }
}

extension ConfigValue {
  fileprivate func forEachPlainValue(under path: ConfigPath, _ visit: (ConfigPath, ConfigValue) -> Void) {
    guard !isScalar else { return visit(path, self) }
    for step in steps { self[step]?.forEachPlainValue(under: path.appending(step), visit) }
  }
}
