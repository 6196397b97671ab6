import KnobsDocument
import KnobsGLib
import KnobsStore

/// Reads a file with its includes and drop-ins, in the order that their program does.
struct IncludeWalk {
  private enum Step {
    case assignment(ConfigPath, ConfigValue)
    case include(patterns: [String], table: ConfigPath)
  }

  static let fileLimit: Int = 200
  static let depthLimit: Int = 16
  private static let byteLimit: Int = 8 << 20

  private(set) var assignments: [Assignment] = []
  private(set) var gaps: [IncludeGap] = []
  private(set) var hasMetOwnFile: Bool = false
  private let rules: Profile.Includes
  private let format: ConfigFormat
  /// The file that is being edited, with its unsaved changes.
  private let own: (realPath: String, bytes: [UInt8])
  private var glob: Glob = Glob()
  private var chain: [String] = []
  private var filesLeft: Int = fileLimit
  private var bytesLeft: Int = byteLimit

  init(from main: String, rules: Profile.Includes, format: ConfigFormat, own: (realPath: String, bytes: [UInt8])) {
    self.rules = rules
    self.format = format
    self.own = own
    let order = rules.order.compactMap(\.expandingVariables).withoutRepeats { ConfigFile($0).realPath }
    let isAmongThem = order.contains { ConfigFile($0).realPath == ConfigFile(main).realPath }
    for path in isAmongThem ? order : [main] { read(path, into: .root) }
    for pattern in rules.dropIns {
      for path in dropIns(matching: pattern, of: main) { read(path, into: .root) }
    }
    if glob.isExhausted { gaps.append(.tooManyNames) }
    gaps = gaps.withoutRepeats()
  }

  private mutating func read(_ path: String, into table: ConfigPath) {
    let file = ConfigFile(path)
    guard !chain.contains(file.realPath) else { return gaps.append(.loop(file: path)) }
    guard chain.count < Self.depthLimit else { return gaps.append(.tooDeep) }
    guard let document = document(of: file) else { return }
    chain.append(file.realPath)
    defer { chain.removeLast() }
    let isOwn = file.realPath == own.realPath
    hasMetOwnFile = hasMetOwnFile || isOwn
    for (line, step) in steps(of: document) {
      switch step {
      case .assignment(let key, let value):
        let placed = key.keys.count == 1 ? table.appending(key) : key
        assignments.append(Assignment(file: path, line: line, key: key, placed: placed, value: value, isOwn: isOwn))
      case .include(let patterns, let inner):
        let scope = inner.isRoot ? table : inner
        for target in patterns.flatMap({ targets(of: $0, in: path) }) {
          read(target, into: rules.isScoped ? scope : .root)
        }
      }
    }
  }

  private mutating func document(of file: ConfigFile) -> ConfigDocument? {
    guard file.realPath != own.realPath || hasMetOwnFile else {
      return try? ConfigDocument(bytes: own.bytes, format: format)
    }
    guard filesLeft > 0, bytesLeft > 0 else {
      gaps.append(.tooManyFiles)
      return nil
    }
    filesLeft -= 1
    do {
      // A link to /dev/null is how a drop-in is masked.
      guard file.realPath != "/dev/null" else { return nil }
      guard let bytes = file.realPath == own.realPath ? own.bytes : try file.read() else { return nil }
      bytesLeft -= bytes.count
      return try ConfigDocument(bytes: bytes, format: format)
    } catch {
      let reason = (error as? StoreError)?.cause.text ?? "\(error)"
      gaps.append(.unreadable(file: file.path, reason: reason))
      return nil
    }
  }

  private func steps(of document: ConfigDocument) -> [(line: Int, step: Step)] {
    let values = document.value.plainValues(under: .root)
    let lines = document.locations(of: values.map(\.path)).map(\.line)
    var steps = zip(lines, values).map { line, found -> (line: Int, step: Step) in
      let key = found.path.lastIndex == nil ? found.path : found.path.parent
      guard key.keys.joined(separator: ".").matches(anyOf: rules.keys) else {
        return (line, .assignment(key, found.value))
      }
      let text = found.value.plainText
      return (line, .include(patterns: rules.hasWords ? text.shellWords : [text], table: key.parent))
    }
    for (line, command) in zip(document.linesOfOtherCommands, document.otherCommands) {
      let words = command.shellWords
      guard words.first.map(rules.commands.contains) == true else { continue }
      steps.append((line, .include(patterns: words.dropFirst().filter { !$0.hasPrefix("-") }, table: .root)))
    }
    return steps.sorted { $0.line < $1.line }
  }

  private mutating func targets(of pattern: String, in includer: String) -> [String] {
    let mark = rules.folderMarks.first(where: pattern.hasPrefix) ?? ""
    let rest = String(pattern.dropFirst(mark.count))
    guard let expanded = rest.expandingVariables, !expanded.isEmpty else { return [] }
    // A copy of the program's files that lies elsewhere has its own neighbours.
    let usual = rules.base?.expandingVariables.flatMap { includer.hasPrefix($0 + "/") ? $0 : nil }
    let main = rules.base == nil ? nil : chain.first?.folder
    let base = usual ?? main ?? includer.folder
    return glob.paths(matching: expanded.isAbsolutePath ? expanded : base + "/" + expanded).flatMap { path in
      Folders.isFolder(path) ? glob.paths(matching: path + "/*.conf") : [path]
    }
  }

  /// They are read in the order of their names, and of two with one name only that in the weightier folder.
  private mutating func dropIns(matching pattern: String, of main: String) -> [String] {
    var values: [String: String] = [:]
    for assignment in assignments { values[assignment.key.description] = assignment.value.plainText }
    values["name"] = main.fileName
    let filled = pattern.filling(values)
    let groups = rules.folders.map { $0.compactMap(\.expandingVariables) }
    let folders = groups.first { $0.contains(main.folder) } ?? [main.folder]
    let paths = folders.flatMap { glob.paths(matching: filled.isAbsolutePath ? filled : $0 + "/" + filled) }
    return paths.withoutRepeats(by: \.fileName).sorted { $0.fileName < $1.fileName }
  }
}

extension ConfigValue {
  fileprivate func plainValues(under path: ConfigPath) -> [(path: ConfigPath, value: ConfigValue)] {
    guard !isScalar else { return [(path, self)] }
    return steps.flatMap { self[$0]?.plainValues(under: path.appending($0)) ?? [] }
  }
}
