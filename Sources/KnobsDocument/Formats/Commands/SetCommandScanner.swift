/// Reads a file of commands, each as its words.
struct SetCommandScanner {
  struct Word {
    var bytes: [UInt8] = []
    var span: Range<Int>

    /// Whether the program expands a variable or a `~` in it.
    var isLive: Bool = false

    var text: String { String(utf8: bytes) }
  }

  struct Command {
    var words: [Word] = []
    var span: Range<Int>

    /// False for one that is conditional, shares its line or has a block.
    var isPlain: Bool = true
  }

  private let dialect: SetCommandDialect
  private var scanner: Scanner

  /// How many `%if` are open.
  private var conditions: Int = 0

  init(_ text: SourceText, dialect: SetCommandDialect) {
    self.dialect = dialect
    scanner = Scanner(text)
  }

  private var text: SourceText { scanner.text }

  /// Nil at the end of the text.
  mutating func next() throws(DocumentError) -> Command? {
    scanner.offset = scanner.text.skippingSpaceAndComments(from: scanner.offset)
    guard !scanner.isAtEnd else { return nil }
    try scanner.countValue()
    var command = dialect.words == .tmux ? try tmuxCommand() : nanoCommand()
    let names = command.words.map(\.text)
    if conditions > 0 { command.isPlain = false }
    conditions = max(0, conditions + names.count { $0 == "%if" } - names.count { $0 == "%endif" })
    scanner.skip { !$0.isLineEnd }
    return command
  }

  private mutating func nanoCommand() -> Command {
    let line = text.trimmed(scanner.offset..<text.lineEnd(at: scanner.offset))
    let lastQuote = line.last { text[$0] == "\"" }
    var command = Command(span: line)
    while scanner.offset < line.upperBound {
      let start = scanner.offset
      if scanner.current == "\"", let lastQuote, lastQuote > start {
        scanner.offset = lastQuote + 1
      } else {
        scanner.skip { !$0.isSpace }
      }
      let span = start..<scanner.offset
      command.words.append(Word(bytes: Array(text.bytes[span].withoutQuotes("\"")), span: span))
      scanner.skip(while: \.isBlank)
      if scanner.current == "#" { break }
    }
    return command
  }

  private mutating func tmuxCommand() throws(DocumentError) -> Command {
    let start = scanner.offset
    var command = Command(span: start..<start)
    var blocks: [Int] = []
    while let byte = scanner.current {
      let startsComment = byte == "#" && text[scanner.offset + 1] != "{"
      if byte.isLineEnd || startsComment {
        guard !blocks.isEmpty else { return command }
        scanner.offset = text.nextLine(after: scanner.offset)
      } else if byte.isBlank {
        scanner.offset += 1
      } else if !takeLineJoin() {
        if byte.isOne(of: ";{}#") { command.isPlain = false }
        if byte == "{" { blocks.append(scanner.offset) }
        if byte == "}" { _ = blocks.popLast() }
        if byte.isOne(of: ";{}") { scanner.offset += 1 } else { command.words.append(try tmuxWord()) }
        command.span = start..<scanner.offset
      }
    }
    if let open = blocks.first { throw scanner.error(.unclosedBlock, at: open) }
    return command
  }

  private mutating func takeLineJoin() -> Bool {
    guard scanner.current == "\\", text[scanner.offset + 1]?.isLineEnd == true else { return false }
    scanner.offset = text.nextLine(after: scanner.offset)
    return true
  }

  private mutating func tmuxWord() throws(DocumentError) -> Word {
    let start = scanner.offset
    var word = Word(span: start..<start)
    var quote: UInt8?
    var open = 0
    while let byte = scanner.current {
      if takeLineJoin() { continue }
      if quote == nil, byte.isSpace || (open == 0 && byte.isOne(of: ";}")) { break }
      scanner.offset += 1
      if byte == quote || (quote == nil && byte.isOne(of: "\"'")) {
        quote = quote == nil ? byte : nil
      } else if byte == "\\", quote != "'" {
        word.bytes.append(scanner.take("s") ? 0x20 : scanner.takeOctalOrLetter(among: "abefvrnt"))
      } else {
        let isVariable = byte == "$" && scanner.current.map { $0.isLetter || $0.isOne(of: "_{") } == true
        if quote != "'", isVariable || (byte == "~" && word.bytes.isEmpty) {
          word.isLive = true
        }
        if quote == nil, byte == "{", word.bytes.last?.isOne(of: "$#") == true { open += 1 }
        if quote == nil, byte == "}" { open -= 1 }
        word.bytes.append(byte)
      }
    }
    guard quote == nil else { throw scanner.error(.unclosedValue, at: start) }
    word.span = start..<scanner.offset
    return word
  }
}
