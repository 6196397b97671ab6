/// Reads a file of commands, each as its words.
struct SetCommandScanner {
  struct Command {
    var words: [Token] = []
    var span: Range<Int>

    /// False for one that is conditional, shares its line or has a block.
    var isPlain: Bool = true
    var isConditional: Bool = false
    /// The index of the first word of each further command on its line.
    fileprivate var breaks: [Int] = []

    /// The words of each command on its line.
    var parts: [[String]] { zip([0] + breaks, breaks + [words.count]).map { words[$0..<$1].map(\.text) } }
  }

  private let dialect: SetCommandDialect
  private let reader: QuotedValueReader
  private var scanner: Scanner

  /// How many conditions are open.
  private var conditions: Int = 0

  init(_ text: SourceText, dialect: SetCommandDialect) {
    self.dialect = dialect
    var quoting = dialect.quoting
    quoting.blanks = .end
    reader = QuotedValueReader(quoting, in: text)
    scanner = Scanner(text)
  }

  private var text: SourceText { scanner.text }
  private var hasBlocks: Bool { dialect.quoting.terminators.has("}") }

  /// Nil at the end of the text.
  mutating func next() throws(DocumentError) -> Command? {
    scanner.offset = scanner.text.skippingSpaceAndComments(from: scanner.offset)
    guard !scanner.isAtEnd else { return nil }
    try scanner.countValue()
    var command = try command()
    let names = command.words.map(\.text)
    if conditions > 0 { (command.isPlain, command.isConditional) = (false, true) }
    conditions += names.count { $0 == dialect.conditionStart } - names.count { $0 == dialect.conditionEnd }
    conditions = max(0, conditions)
    scanner.skip { !$0.isLineEnd }
    return command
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
        if isSign { scanner.offset += 1 } else { command.words.append(try word()) }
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

  private mutating func word() throws(DocumentError) -> Token {
    let word: Token
    do { word = try reader.value(at: scanner.offset) } catch { throw scanner.error(error.cause, at: error.offset) }
    scanner.offset = max(word.span.upperBound, scanner.offset + 1)
    return word
  }
}
