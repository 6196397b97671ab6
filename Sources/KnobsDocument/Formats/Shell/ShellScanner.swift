/// Finds the assignments and the aliases in a shell file. It knows as much of bash's grammar as it takes to tell where each one ends,
/// and whether it always runs.
struct ShellScanner {
  struct Assignment {
    let name: String
    let member: ParsedMember

    /// The whole command, and whether this is all that it does.
    var command: Range<Int> = 0..<0
    var isAlone: Bool = true
    /// Whether it has `+=`, and whether its value uses the variable itself.
    var appends: Bool = false
    var buildsUp: Bool = false
  }

  /// One simple command.
  private struct Command {
    var words: [ShellWord] = []
    var assignments: [Assignment] = []
    var aliases: [Assignment] = []
    var span: Range<Int>?

    /// False once it has something that makes its assignments local, conditional or other than plain.
    var isPlain: Bool = true
    /// Whether it follows `&&`, `||` or a pipe.
    var isChained: Bool = false
  }

  private static let declarers: Set<String> = ["export", "readonly", "declare", "typeset"]

  private var scanner: Scanner
  private var depth: Int = 0

  private(set) var settings: [Assignment] = []
  private(set) var aliases: [Assignment] = []

  /// Gets the settings in place of ``settings``, so that those of a large file are not all kept at once.
  private var takeSetting: ((Assignment) -> Void)?

  /// The other commands that may change a variable or read a file.
  private(set) var effects: ShellEffects = ShellEffects()

  /// The compound statements at the top level, and the text of here-documents.
  private(set) var enclosed: [Range<Int>] = []

  /// Where the file stops running, or a statement begins that is never closed.
  private(set) var exit: Int?
  private(set) var unclosed: Int?

  /// The line of the first statement after the last setting.
  private(set) var firstCommand: Int?
  /// The line of the first one there that may never return, as `exec` and `wait` do.
  private(set) var firstHandover: Int?

  private var lineStart: Int = 0
  private var statementStart: Int = 0
  private var openers: [(word: String, offset: Int)] = []
  private var hereDocuments: [String] = []
  private var command: Command = Command()

  private init(_ text: SourceText, at offset: Int = 0) {
    scanner = Scanner(text, at: offset)
  }

  init(reading text: SourceText, takeSetting: ((Assignment) -> Void)? = nil) throws(DocumentError) {
    self.init(text)
    self.takeSetting = takeSetting
    try readStatements(isSubshell: false)
    unclosed = openers.first?.offset
    if let unclosed { enclosed.append(unclosed..<text.count) }
  }

  var text: SourceText { scanner.text }

  /// Where the closing parenthesis of `$(…)` should be, from inside it.
  static func endOfSubshell(at offset: Int, in text: SourceText, depth: Int) throws(DocumentError) -> Int {
    var inner = ShellScanner(text, at: offset)
    inner.depth = depth
    try inner.readStatements(isSubshell: true)
    return inner.scanner.offset
  }

  private mutating func word() throws(DocumentError) -> ShellWord {
    var words = ShellWordScanner(scanner: scanner, depth: depth)
    let word = try words.word()
    scanner = words.scanner
    return word
  }

  private mutating func readStatements(isSubshell: Bool) throws(DocumentError) {
    while true {
      skipBlanksAndComment()
      guard let byte = scanner.current else { return endCommand() }
      if byte == ")", openers.isEmpty, isSubshell { return }
      if byte.isLineEnd {
        // After && or | the command goes on in the next line.
        if command.span != nil { endCommand() }
        scanner.offset = text.nextLine(after: scanner.offset)
        skipHereDocuments()
        closeShortLoop()
        lineStart = scanner.offset
        if openers.isEmpty, command.isPlain { statementStart = scanner.offset }
      } else if byte.isOne(of: ";&|<>()"), !ShellWordScanner(scanner: scanner).startsGlobFlags {
        try readOperator(byte)
      } else {
        try readWord()
      }
    }
  }

  private mutating func skipBlanksAndComment() {
    scanner.skip(while: \.isBlank)
    while scanner.current == "\\", text[scanner.offset + 1]?.isLineEnd == true {
      scanner.offset = text.skippingBlanks(from: text.nextLine(after: scanner.offset))
    }
    if scanner.current == "#" { scanner.skip { !$0.isLineEnd } }
  }

  private mutating func readOperator(_ byte: UInt8) throws(DocumentError) {
    let start = scanner.offset
    if byte == ";" {
      scanner.offset += 1
      return endCommand()
    }
    command.isPlain = false
    if scanner.take(word: "((") {
      var words = ShellWordScanner(scanner: scanner)
      try words.skipArithmetic(from: start)
      scanner = words.scanner
      return extendCommand(from: start)
    }
    if scanner.take(word: "<<<") { return }
    if scanner.take(word: "<<") {
      _ = scanner.take("-")
      scanner.skip(while: \.isBlank)
      return hereDocuments.append(try word().text)
    }
    if byte.isOne(of: "<>") {
      scanner.skip { $0.isOne(of: "<>&|") }
      return
    }
    scanner.offset += 1
    endCommand()
    if byte == "(" { openers.append(("(", start)) }
    if byte == ")" { close(["("]) }
    command.isPlain = byte == ")" || (byte == "&" && text[start - 1] != "&" && scanner.current != "&")
    command.isChained = !command.isPlain
  }

  private mutating func readWord() throws(DocumentError) {
    let start = scanner.offset
    if ShellAliases.areDefined(by: command.words), let alias = try alias() {
      command.aliases.append(alias)
      return extendCommand(from: start)
    }
    if let assignment = try assignment() {
      command.assignments.append(assignment)
      return extendCommand(from: start)
    }
    let word = try word()
    let startsCommand = command.span == nil || command.words.first?.text == "function"
    if startsCommand, word.isBare(in: text), takeReservedWord(word) { return }
    if !startsCommand, closesBracesAsInZsh(word) {
      command.isPlain = false
      close(["{"])
    }
    if !command.assignments.isEmpty, command.words.isEmpty {
      command.isPlain = false
    }
    command.words.append(word)
    extendCommand(from: start)
  }

  private mutating func extendCommand(from start: Int) {
    command.span = (command.span?.lowerBound ?? start)..<scanner.offset
  }

  private mutating func takeReservedWord(_ word: ShellWord) -> Bool {
    let name = word.text
    let isPattern = openers.last?.word == "case" && scanner.current?.isOne(of: ")|") == true
    guard !isPattern || name == "esac" else { return false }
    switch name {
    case "if", "while", "until", "{":
      openers.append((name, word.span.lowerBound))
      command = Command()
    case "for", "select", "case":
      openers.append((name, word.span.lowerBound))
      return false
    case "fi", "esac", "}", "done":
      close(["fi": ["if"], "esac": ["case"], "}": ["{"]][name] ?? ["do", "select", "while", "until"])
      return false
    case "do":
      if openers.last?.word == "for" { openers[openers.count - 1].word = name }
    case "then", "else", "elif", "!":
      break
    default:
      return false
    }
    return true
  }

  /// zsh needs no semicolon in `{ command }`.
  private func closesBracesAsInZsh(_ word: ShellWord) -> Bool {
    guard word.text == "}", word.isBare(in: text), let opener = openers.last, opener.word == "{" else { return false }
    return opener.offset >= lineStart
  }

  /// zsh needs neither `do` nor `done` in `for name (words) command`.
  private mutating func closeShortLoop() {
    guard let opener = openers.last, opener.word == "for", opener.offset >= lineStart else { return }
    let next = text.skippingSpaceAndComments(from: scanner.offset)
    let word = text.string(next..<text.skipping(from: next, while: \.isInVariableName))
    if !["do", "in"].contains(word) { close(["for"]) }
  }

  private mutating func close(_ words: [String]) {
    guard let last = openers.last, words.contains(last.word) else { return }
    openers.removeLast()
    if openers.isEmpty { enclosed.append(last.offset..<scanner.offset) }
  }

  /// Reads `NAME=word` or `NAME=(words)`, if one starts here.
  private mutating func assignment() throws(DocumentError) -> Assignment? {
    let start = scanner.offset
    let key = start..<text.skipping(from: start) { $0.isInVariableName }
    guard !key.isEmpty, text[start]?.isDigit == false else { return nil }
    let equals = text.skipping(from: key.upperBound) { $0.isDigit || $0.isOne(of: "[]+") }
    guard text[equals] == "=" else { return nil }
    let appends = equals == key.upperBound + 1 && text[key.upperBound] == "+"
    if equals != key.upperBound, !appends { command.isPlain = false }
    scanner.offset = equals + 1
    try scanner.countValue()
    let (name, word) = (text.string(key), scanner.current == "(" ? nil : try word())
    let member = if let word { ParsedMember(word) } else { ParsedMember.node(try array()) }
    return Assignment(
      name: name, member: member.placed(afterKey: key), appends: appends, buildsUp: word?.uses(name) == true)
  }

  /// Reads `NAME=word`, if that starts here.
  private mutating func alias() throws(DocumentError) -> Assignment? {
    let key = scanner.offset..<text.skipping(from: scanner.offset, while: ShellAliases.isInName)
    guard !key.isEmpty, text[key.upperBound] == "=" else { return nil }
    scanner.offset = key.upperBound + 1
    try scanner.countValue()
    return Assignment(name: text.string(key), member: ParsedMember(try word()).placed(afterKey: key))
  }

  private mutating func array() throws(DocumentError) -> Node {
    let start = scanner.offset
    let list = Node(.list, span: start..<start)
    scanner.offset += 1
    var open = 1
    while open > 0 {
      skipBlanksAndComment()
      guard let byte = scanner.current else { throw scanner.error(.unclosedBlock, at: start) }
      if byte.isLineEnd || (byte.isOne(of: ";&|<>()") && !ShellWordScanner(scanner: scanner).startsGlobFlags) {
        scanner.offset += 1
        if byte.isOne(of: "()") { open += byte == "(" ? 1 : -1 }
        if !byte.isLineEnd, open > 0 { command.isPlain = false }
      } else {
        // An item with its own index is not where it seems to be.
        if byte == "[" { command.isPlain = false }
        try scanner.countValue()
        list.append(ParsedMember(try word()))
      }
    }
    list.span = start..<scanner.offset
    return list
  }

  private mutating func endCommand() {
    let ended = command
    command = Command()
    guard let span = ended.span else { return }
    let words = ended.words.map(\.text)
    let alwaysRuns = ended.isPlain && openers.isEmpty && exit == nil
    if alwaysRuns, Self.stopsFile(words) { exit = span.lowerBound }
    if exit == nil { noteCommand(words) }
    let run = ShellEffects.Run(
      span: span, conditions: openers.map(\.word) + (ended.isChained ? ["&&"] : []), isPlain: ended.isPlain)
    if exit == nil { effects.note(ended.words, run) }
    for var alias in ended.aliases where exit == nil {
      (alias.command, alias.isAlone) = (span, ended.aliases.count == 1 && ShellAliases.areDefined(by: ended.words))
      if alwaysRuns { aliases.append(alias) } else { effects.note(alias: alias, run) }
    }
    for var assignment in ended.assignments {
      assignment.command = span
      assignment.isAlone = ended.assignments.count == 1 && words.dropFirst().allSatisfy { $0.hasPrefix("-") }
      if alwaysRuns, Self.onlyAssigns(words), !assignment.appends {
        (firstCommand, firstHandover) = (nil, nil)
        if let takeSetting { takeSetting(assignment) } else { settings.append(assignment) }
      } else if exit == nil, words.first.map(Self.declarers.contains) != false {
        effects.note(assignment, run, hasPlainValue: Self.onlyAssigns(words))
      }
    }
  }

  private mutating func noteCommand(_ words: [String]) {
    firstCommand = firstCommand ?? statementStart
    guard words == ["wait"] || Self.replacesShell(words), firstHandover == nil else { return }
    let mayBeInFunction = openers.contains { ["{", "("].contains($0.word) }
    if !mayBeInFunction { firstHandover = statementStart }
  }

  private static func replacesShell(_ words: [String]) -> Bool { words.first == "exec" && words.count > 1 }

  private static func stopsFile(_ words: [String]) -> Bool {
    ["exit", "return"].contains(words.first) || Self.replacesShell(words)
  }

  /// Options such as `-i` would make another value of what is written.
  private static func onlyAssigns(_ words: [String]) -> Bool {
    guard let first = words.first else { return true }
    let options = words.filter { $0.hasPrefix("-") }.joined()
    return declarers.contains(first) && options.allSatisfy("-xrga".contains)
  }

  private mutating func skipHereDocuments() {
    let start = scanner.offset
    for end in hereDocuments {
      var line = ""
      repeat {
        guard !scanner.isAtEnd else { return openers.append(("<<", start)) }
        scanner.skip { $0 == "\t" }
        line = scanner.takeText { !$0.isLineEnd }
        scanner.offset = text.nextLine(after: scanner.offset)
      } while line != end
    }
    if !hereDocuments.isEmpty { enclosed.append(start..<scanner.offset) }
    hereDocuments = []
  }
}

extension ParsedMember {
  fileprivate init(_ word: ShellWord) {
    self = .leaf(ScalarNode(.string(word.text), span: word.span))
  }
}
