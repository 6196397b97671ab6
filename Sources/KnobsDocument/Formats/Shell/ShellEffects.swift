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

  private var all: [PlacedLine] = []
  private var spans: [Range<Int>] = []
  /// The file of which the last command has tested whether it is there.
  private var testedFile: String?

  mutating func note(_ assignment: ShellScanner.Assignment, _ run: Run, hasPlainValue: Bool) {
    var effect = SettingLine.Effect.compute
    if hasPlainValue, run.isPlain || !run.conditions.isEmpty, let text = assignment.member.node.scalar?.string {
      effect = assignment.appends ? .append(text) : .set(.string(text))
    }
    spans.append(run.span)
    all.append(PlacedLine(effect, of: assignment.name, at: run.offset, isConditional: !run.conditions.isEmpty))
  }

  mutating func note(_ command: [ShellWord], _ run: Run) {
    let (words, tested) = (command.map(\.text), testedFile.take())
    switch words.first {
    case "unset"? where !words.contains("-f"):
      all += words.dropFirst().map {
        PlacedLine(.reset, of: $0, at: run.offset, isConditional: !run.conditions.isEmpty)
      }
    case "source"?, "."?:
      let isOnlyTested = run.conditions.count == 1 && words.dropFirst().first == tested
      let isConditional = !run.conditions.isEmpty && !isOnlyTested
      all.append(PlacedLine(.command(Array(words.prefix(2))), at: run.offset, isConditional: isConditional))
    case "["?, "[["?, "test"?:
      if words.count > 2, ["-e", "-f", "-r", "-s"].contains(words[1]) { testedFile = words[2] }
    default:
      break
    }
  }

  /// A command that appends may have several lines.
  func end(ofCommandAt offset: Int) -> Int {
    spans.first { $0.upperBound > offset && $0.lowerBound <= offset }?.upperBound ?? offset
  }

  /// An `unset` that follows a use of the variable only tidies up: the value has had its effect by then.
  func lines(in text: SourceText) -> [PlacedLine] {
    all.filter { placed in
      guard placed.line.effect == .reset, let name = placed.line.path.lastKey else { return true }
      return text.firstUse(ofVariable: name).map { $0 > placed.offset } ?? true
    }
  }
}

extension SourceText {
  /// Where `$NAME` or `${NAME` first stands.
  func firstUse(ofVariable name: String) -> Int? {
    ["$" + name, "${" + name].compactMap { use in
      let places = sequence(first: find(use, from: 0)) { $0.map { find(use, from: $0 + 1) } }
      return places.firstNonNil { $0.flatMap { self[$0 + use.utf8.count]?.isInVariableName == true ? nil : $0 } }
    }.min()
  }
}
