/// What the commands of a shell file do that are no plain assignments: they append, unset, read a file or have a condition.
struct ShellEffects {
  /// The circumstances of one command.
  struct Run {
    let span: Range<Int>
    /// The words that have opened the statements around it, and `&&` if it depends on the command before it.
    let conditions: [String]
    let isPlain: Bool

    var offset: Int { span.lowerBound }
  }

  static let fileTests: [String] = ["-e", "-f", "-r", "-s"]

  private var all: [PlacedLine] = []
  private var spans: [Range<Int>] = []
  /// The file of which the last command has tested whether it is there.
  private var testedFile: String?
  /// The last folder that has been tested so, and the last loop over some words.
  private var testedFolder: String?
  private var loop: (variable: String, words: [String])?

  mutating func note(_ assignment: ShellScanner.Assignment, _ run: Run, hasPlainValue: Bool) {
    var effect = SettingLine.Effect.compute
    if hasPlainValue, run.isPlain || !run.conditions.isEmpty, let text = assignment.member.node.scalar?.string {
      effect = assignment.appends ? .append(text) : .set(.string(text))
    }
    spans.append(run.span)
    all.append(PlacedLine(effect, of: assignment.name, at: run.offset, isConditional: !run.conditions.isEmpty))
  }

  mutating func note(alias: ShellScanner.Assignment, _ run: Run) {
    let isKnown = run.isPlain || !run.conditions.isEmpty
    note(isKnown ? .set(alias.member.node.value) : .compute, ofAlias: alias.name, run)
  }

  private mutating func note(_ effect: SettingLine.Effect, ofAlias name: String, _ run: Run) {
    var line = SettingLine(path: ShellAliases.path(of: name), effect: effect, isEditable: false)
    line.isConditional = !run.conditions.isEmpty
    spans.append(run.span)
    all.append(PlacedLine(line, at: run.offset))
  }

  mutating func note(_ command: [ShellWord], _ run: Run) {
    let (words, tested) = (command.map(\.text), testedFile.take())
    switch words.first {
    case "unset"? where !words.contains("-f"):
      all += words.dropFirst().map {
        PlacedLine(.reset, of: $0, at: run.offset, isConditional: !run.conditions.isEmpty)
      }
    case "unalias"?:
      for name in words.dropFirst() where !name.hasPrefix("-") { note(.reset, ofAlias: name, run) }
    case "alias"? where words.count > 1 && !words[1].hasPrefix("-"):
      // These have their names in quotes.
      for word in words.dropFirst() where word.holds(anyOf: "=") {
        note(.compute, ofAlias: String(word.prefix { $0 != "=" }), run)
      }
    case "source"?, "."?:
      if words.count > 1 { noteReading(words[1], by: words[0], run, isTested: words[1] == tested) }
    case "for"? where words.count > 3 && words[2] == "in":
      loop = (words[1], Array(words.dropFirst(3)))
    case "["?, "[["?, "test"?:
      if words.count > 2, Self.fileTests.contains(words[1]) { testedFile = words[2] }
      if words.count > 2, words[1] == "-d" { testedFolder = words[2] }
    default:
      break
    }
  }

  /// Neither a loop over the files nor a test that they are there makes it conditional.
  private mutating func noteReading(_ path: String, by verb: String, _ run: Run, isTested: Bool) {
    let looped = loop.flatMap {
      run.conditions.contains("do") && ["$\($0.variable)", "${\($0.variable)}"].contains(path) ? $0.words : nil
    }
    let paths = looped ?? [path]
    let isFolderTested = testedFolder.map { folder in paths.allSatisfy { $0.hasPrefix(folder + "/") } } == true
    let harmless = [isTested, looped != nil, looped != nil && isFolderTested].count { $0 }
    all.append(PlacedLine(.command([verb] + paths), at: run.offset, isConditional: run.conditions.count > harmless))
  }

  /// A command that appends may have several lines.
  func end(ofCommandAt offset: Int) -> Int {
    spans.first { $0.upperBound > offset && $0.lowerBound <= offset }?.upperBound ?? offset
  }

  /// An `unset` that follows a use of the variable only tidies up: the value has had its effect by then.
  func lines(in text: SourceText) -> [PlacedLine] {
    let uses = all.contains { $0.line.effect == .reset } ? text.firstUsesOfVariables : [:]
    return all.filter { placed in
      let isUnset = placed.line.effect == .reset && placed.line.path.parent.isRoot
      return !isUnset || uses[placed.line.path.lastKey ?? ""] ?? .max > placed.offset
    }
  }
}

extension SourceText {
  /// For each name, where `$NAME` or `${NAME` first stands outside comment lines.
  var firstUsesOfVariables: [String: Int] {
    var uses: [String: Int] = [:]
    for line in lineSpans where !isCommentLine(at: line.lowerBound, marks: ["#"]) {
      for sign in line where self[sign] == "$" {
        let start = self[sign + 1] == "{" ? sign + 2 : sign + 1
        let name = string(start..<skipping(from: start, while: \.isInVariableName))
        if uses[name] == nil { uses[name] = sign }
      }
    }
    return uses
  }
}
