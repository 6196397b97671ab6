/// Reads a file of commands, each as its words.
struct SetCommandScanner {
  struct Command {
    var words: [Token] = []
    var span: Range<Int>

    /// False for one that is conditional, shares its line or has a block.
    var isPlain: Bool = true
    var isConditional: Bool = false
    var hasKnownValues: Bool = true
    /// The index of the first word of each further command on its line.
    fileprivate var breaks: [Int] = []

    /// The words of each command on its line.
    var parts: [[String]] { zip([0] + breaks, breaks + [words.count]).map { words[$0..<$1].map(\.text) } }
  }

  private let dialect: SetCommandDialect
  private let reader: QuotedValueReader
  /// For a value that is the rest of its line.
  private let lineReader: QuotedValueReader
  private var scanner: Scanner

  /// How many conditions are open.
  private var conditions: Int = 0

  init(_ text: SourceText, dialect: SetCommandDialect) {
    self.dialect = dialect
    var quoting = dialect.quoting
    quoting.blanks = .end
    reader = QuotedValueReader(quoting, in: text)
    (quoting.blanks, quoting.comments) = (.trimmed, "")
    lineReader = QuotedValueReader(quoting, in: text)
    scanner = Scanner(text)
  }

  private var text: SourceText { scanner.text }
  private var hasBlocks: Bool { dialect.quoting.terminators.has("}") }

  /// Nil at the end of the text.
  mutating func next() throws(DocumentError) -> Command? {
    scanner.offset = scanner.text.skippingSpaceAndComments(from: scanner.offset)
    while dialect.commentLines.contains(scanner.current) {
      scanner.offset = text.skippingSpaceAndComments(from: text.lineEnd(at: scanner.offset))
    }
    guard !scanner.isAtEnd else { return nil }
    try scanner.countValue()
    var command = try dialect.skipsOthers ? knownOrOtherCommand() : command()
    let names = command.words.map { dialect.folded($0.text) }
    if conditions > 0 { (command.isPlain, command.isConditional) = (false, true) }
    conditions += names.count { $0 == dialect.conditionStart } - names.count { $0 == dialect.conditionEnd }
    conditions = max(0, conditions)
    scanner.skip { !$0.isLineEnd }
    return command
  }

  /// Any other command is its first word, and so is one that cannot be read.
  private mutating func knownOrOtherCommand() -> Command {
    let start = scanner.offset
    let verb = text.token(start..<text.skipping(from: start) { !$0.isSpace })
    if dialect.isSetter(verb.text) || dialect.sourcing.contains(verb.text), let known = try? command() { return known }
    scanner.offset = start
    while scanner.current?.isLineEnd == false {
      if dialect.blockMarks.count == 2, scanner.take(word: dialect.blockMarks[0]) {
        skipBlock()
      } else if !takeLineJoin() {
        scanner.offset += 1
      }
    }
    return Command(words: [verb], span: start..<scanner.offset, isPlain: false)
  }

  private mutating func skipBlock() {
    var open = 1
    while open > 0, !scanner.isAtEnd {
      if scanner.take(word: dialect.blockMarks[1]) {
        open -= 1
      } else if scanner.take(word: dialect.blockMarks[0]) {
        open += 1
      } else {
        scanner.offset += 1
      }
    }
  }

  private mutating func command() throws(DocumentError) -> Command {
    let start = scanner.offset
    var command = Command(span: start..<start)
    var blocks: [Int] = []
    while let byte = scanner.current {
      if byte.isLineEnd || startsComment {
        guard !blocks.isEmpty else { return command }
        scanner.offset = text.nextLine(after: scanner.offset)
      } else if byte.isBlank {
        scanner.offset += 1
      } else if !takeLineJoin() {
        let isSign = dialect.quoting.terminators.contains(byte) || (hasBlocks && byte == "{")
        if isSign || (hasBlocks && byte == "#") { command.isPlain = false }
        if isSign, blocks.isEmpty, !byte.isOne(of: "{}") { command.breaks.append(command.words.count) }
        if isSign, byte == "{" { blocks.append(scanner.offset) }
        if isSign, byte == "}" { _ = blocks.popLast() }
        if isSign { scanner.offset += 1 } else { try readWord(into: &command) }
        command.span = start..<scanner.offset
      }
    }
    if let open = blocks.first { throw scanner.error(.unclosedBlock, at: open) }
    return command
  }

  private var startsComment: Bool {
    scanner.current == "#" && !(dialect.quoting.beforeBraces.has("#") && text[scanner.offset + 1] == "{")
  }

  private mutating func takeLineJoin() -> Bool {
    guard dialect.quoting.bare.joins != .nothing, scanner.current == "\\", text[scanner.offset + 1]?.isLineEnd == true
    else { return false }
    scanner.offset = text.nextLine(after: scanner.offset)
    return true
  }

  private mutating func readWord(into command: inout Command) throws(DocumentError) {
    let first = command.breaks.last ?? 0
    let count = command.words.count - first
    guard count > 0, case let verb = command.words[first], dialect.isSetter(verb.text) else {
      return command.words.append(try word(by: reader))
    }
    if count == 2, takesLine(command.words[first + 1].text) {
      command.words.append(try word(by: lineReader))
    } else if dialect.assignment != nil {
      try readAssignment(into: &command, after: verb, isFirst: count == 1)
    } else {
      command.words.append(try word(by: reader))
    }
  }

  private func takesLine(_ name: String) -> Bool { dialect.folded(name).isAmong(dialect.takeLine) }

  /// A name, and the value after an `=`. A further one counts as a command of its own.
  private mutating func readAssignment(into command: inout Command, after verb: Token, isFirst: Bool)
    throws(DocumentError)
  {
    if !isFirst {
      command.breaks.append(command.words.count)
      command.words.append(verb)
      command.isPlain = false
    }
    let name = scanner.skip(while: \.isBareKey)
    let sign = text.skippingBlanks(from: name.upperBound)
    guard !name.isEmpty, text[sign] == "=" else {
      scanner.offset = name.lowerBound
      return command.words.append(try word(by: reader))
    }
    scanner.offset = text.skippingBlanks(from: sign + 1)
    let isEmpty = scanner.current?.isLineEnd != false || startsComment
    let value =
      isEmpty ? text.token(sign + 1..<sign + 1) : try word(by: takesLine(text.string(name)) ? lineReader : reader)
    command.words += [text.token(name), value]
    // What stands between backticks is another language, in which a blank or a quote ends nothing.
    if !text.bytes[value.span].count(where: { $0 == "`" }).isMultiple(of: 2), dialect.quoting.expansion != nil {
      (command.isPlain, command.hasKnownValues) = (false, false)
      scanner.skip { !$0.isLineEnd }
    }
  }

  private mutating func word(by reader: QuotedValueReader) throws(DocumentError) -> Token {
    let word: Token
    do { word = try reader.value(at: scanner.offset) } catch { throw scanner.error(error.cause, at: error.offset) }
    scanner.offset = max(word.span.upperBound, scanner.offset + 1)
    return word
  }
}
