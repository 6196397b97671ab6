/// Reads and writes the key bindings in a file of commands.
struct KeyBindingLines {
  typealias Command = SetCommandScanner.Command

  let commands: KeyBindingCommands
  let syntax: SetCommandSyntax

  /// Nil for any other command, and for a binding that is conditional or shares its line.
  func binding(of command: Command, in text: SourceText) -> (path: ConfigPath, leaf: ScalarNode)? {
    guard commands.concerns(command.words.first?.text), !command.isConditional, command.parts.count == 1,
      let operands = commands.binding(in: command.parts[0])
    else { return nil }
    let key = command.words[operands.keyIndex]
    var start = text.skippingBlanks(from: key.span.upperBound)
    while text[start] == "\\", text[start + 1]?.isLineEnd == true {
      start = text.skippingBlanks(from: text.nextLine(after: start))
    }
    let span = start..<command.span.upperBound
    var leaf = ScalarNode(.string(text.string(span)), span: span, keySpan: key.span)
    leaf.statement = command.span
    return (commands.path(ofKey: key.text, in: operands.table), leaf)
  }

  /// What the commands do to bindings that the tree does not show: they unbind, or bind at times.
  func effects(of all: [Command], in text: SourceText) -> [PlacedLine] {
    var (known, lines) = ([ConfigPath](), [PlacedLine]())
    for command in all {
      if let path = binding(of: command, in: text)?.path {
        known.append(path)
        continue
      }
      for words in command.parts {
        let bound = commands.binding(in: words).map { commands.path(ofKey: words[$0.keyIndex], in: $0.table) }
        let effects = commands.removals(by: words, among: known).map { ($0, SettingLine.Effect.reset) }
        for (path, effect) in effects + (bound.map { [($0, .compute)] } ?? []) {
          var line = SettingLine(path: path, effect: effect, isEditable: false)
          line.isConditional = command.isConditional
          lines.append(PlacedLine(line, at: command.span.lowerBound))
        }
      }
    }
    return lines
  }

  /// The lines for one binding, for a table of them or for all.
  func lines(at path: ConfigPath, _ value: ConfigValue) throws(DocumentError) -> [String] {
    let names = path.keys
    guard names.count == 3 else {
      guard let table = value.table, names.count < 3 else { throw syntax.dialect.refusal(.notABinding(commands.name)) }
      var all: [String] = []
      for (key, inner) in table { all += try lines(at: path.appending(.key(key)), inner) }
      return all
    }
    let start = try commands.start(of: names[2], in: names[1]) { (word) throws(DocumentError) in
      // One sign needs no quotes unless the grammar has a use for it.
      word.count == 1 && word != "~" && syntax.word(word) == word ? word : try syntax.spell(word, for: "k", like: "")
    }
    return [start + " " + (try spelled(value))]
  }

  /// A command is written as it stands, so it must be one.
  func spelled(_ value: ConfigValue) throws(DocumentError) -> String {
    guard let command = value.string else { throw syntax.dialect.refusal(.notABinding(commands.name)) }
    let text = SourceText("\(commands.name) k \(command)")
    let all = (try? syntax.commands(in: text)) ?? []
    guard all.count == 1, binding(of: all[0], in: text)?.leaf.value == value else {
      throw syntax.dialect.refusal(.boundCommand(command))
    }
    return command
  }

  /// The end of the last command that binds or unbinds, below which a new binding wins.
  func end(in text: SourceText) -> Int? {
    let all = (try? syntax.commands(in: text)) ?? []
    return all.last { !$0.isConditional && commands.concerns($0.words.first?.text) }?.span.upperBound
  }
}
