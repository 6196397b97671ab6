import KnobsDocument

/// Reads a page in roff, with the macros of man and of mdoc, as far as that tells what belongs to what.
struct RoffReader {
  var builder: ParagraphBuilder = ParagraphBuilder()
  var escapes: RoffEscapes = RoffEscapes()
  var mdoc: MdocState = MdocState()
  /// The margins around the present one, and whether the text was hanging under a tag there.
  private var margins: [Bool] = []
  private var isHanging: Bool = false
  private var isCode: Bool = false
  private var takesElse: Bool = false
  private var lines: ArraySlice<String>

  static func paragraphs(of page: String) -> [ManualParagraph] {
    var reader = RoffReader(lines: page.lines[...])
    while let line = reader.lines.popFirst() { reader.read(line) }
    return reader.builder.finish()
  }

  /// The page that this one only points to.
  static func redirection(in page: String) -> String? {
    guard page.utf8.count < 1000 else { return nil }
    return page.lines.compactMap(RoffRequest.init).first { $0.name == "so" }?.arguments.first
  }

  private init(lines: ArraySlice<String>) {
    self.lines = lines
  }

  private var margin: Int { margins.count * 2 }

  mutating func beginParagraph() {
    builder.begin(isCode ? .code : .text, indent: margin + (isHanging ? 1 : 0))
  }

  mutating func beginTag() {
    builder.begin(.tag, indent: margin)
    isHanging = true
  }

  mutating func beginItem(mark: String) {
    isHanging = true
    beginParagraph()
    builder.add(mark + " ")
  }

  mutating func beginHeading(level: Int, _ words: [String]) {
    (margins, isHanging, isCode) = ([], false, false)
    builder.begin(.heading(level: level), indent: 0)
    if !words.isEmpty { endLine(escapes.set(words.joined(separator: " "), in: &builder)) }
  }

  mutating func indent(asCode: Bool = false) {
    margins.append(isHanging)
    isHanging = false
    isCode = isCode || asCode
    beginParagraph()
  }

  mutating func outdent(endingCode: Bool = false) {
    isHanging = margins.popLast() ?? false
    if endingCode { isCode = false }
    beginParagraph()
  }

  /// A tag and a heading are one line long.
  mutating func endLine(_ isOver: Bool = true) {
    guard isOver else { return }
    let isTitle = builder.kind != .text && builder.kind != .code
    if isTitle, !mdoc.isInLongTag, !builder.isAtStart {
      beginParagraph()
    } else {
      builder.add(isCode ? "\n" : " ")
    }
  }

  private mutating func read(_ line: String) {
    if let request = RoffRequest(line) { return obey(request) }
    if !isCode, line.trimmed.isEmpty { return beginParagraph() }
    // scdoc leaves the indent before a line that follows a forced break.
    if !isCode, line.utf8.first?.isBlank == true, builder.kind == .text { builder.begin(indent: margin + 1) }
    endLine(escapes.set(line, in: &builder))
  }

  private mutating func obey(_ request: RoffRequest) {
    switch request.name {
    case "SH": beginHeading(level: 1, request.arguments)
    case "SS": beginHeading(level: 2, request.arguments)
    case "TP", "TQ": beginTag()
    case "IP": beginIndented(tag: request.arguments.first ?? "")
    case "PP", "P", "LP", "HP":
      isHanging = false
      beginParagraph()
    case "sp", "Sp": if isCode { builder.breakLine() } else { beginParagraph() }
    case "br": breakLine()
    case "RS", "INDENT": indent()
    case "RE", "UNINDENT": outdent()
    case "nf", "EX", "Vb", "fi", "EE", "Ve":
      isCode = ["nf", "EX", "Vb"].contains(request.name)
      beginParagraph()
    case "B", "I", "SB": setWords(request.arguments, fonts: "B", separator: " ")
    case "SM": setWords(request.arguments, fonts: "R", separator: " ")
    case "BR", "BI", "IB", "IR", "RB", "RI":
      setWords(request.arguments, fonts: request.name, separator: "")
    case "de", "de1", "am", "ig": skip(through: "..")
    case "TS":
      let table = RoffTable(lines.prefix { !$0.hasPrefix(".TE") })
      skip(through: ".TE")
      for line in table.definitions(plain: escapes.plain) where !line.hasPrefix(".TS") { read(line) }
    case "ds": define(RoffRequest(words: request.rest))
    case "if", "ie", "el": decide(request)
    default: obeyMdoc(request)
    }
  }

  /// Later versions of scdoc drop the indent of the lines that explain a term above them.
  private mutating func breakLine() {
    let isUnderTerm = builder.kind == .text && !isHanging && (builder.isLoneTerm || builder.indent > margin)
    if isUnderTerm { builder.begin(indent: margin + 1) } else { builder.breakLine() }
  }

  private mutating func beginIndented(tag: String) {
    let mark = escapes.plain(tag)
    guard mark.count(where: \.isLetter) > 1 else { return beginItem(mark: mark) }
    beginTag()
    endLine(escapes.set(tag, in: &builder))
  }

  /// The words take the fonts in turn.
  private mutating func setWords(_ words: [String], fonts: String, separator: String) {
    let fonts = Array(fonts)
    var isOver = true
    for (index, word) in words.enumerated() {
      builder.isEmphasised = fonts[index % fonts.count] != "R"
      isOver = escapes.set(index == 0 ? word : separator + word, in: &builder)
      if separator.isEmpty { builder.endTerm() }
    }
    builder.endTerm()
    endLine(isOver)
  }

  private mutating func define(_ definition: RoffRequest) {
    let text = definition.rest.hasPrefix("\"") ? definition.rest.dropFirst() : definition.rest[...]
    // A string may be made of others, and so double with each line.
    escapes.strings[definition.name] = String(escapes.plain(String(text)).prefix(100))
  }

  private mutating func skip(through end: String) {
    lines = lines.drop { !$0.hasPrefix(end) }.dropFirst()
  }

  /// Of all conditions only `n` holds, which asks for a terminal.
  private mutating func decide(_ request: RoffRequest) {
    let condition = RoffRequest(words: request.rest)
    let holds = request.name == "el" ? takesElse : condition.name == "n"
    if request.name == "ie" { takesElse = !holds }
    guard holds else { return skipBlock(from: request.rest) }
    let body = request.name == "el" ? request.rest : condition.rest
    let line = body.hasPrefix("\\{") ? body.dropFirst(2).drop(while: "\\ ".contains) : body[...]
    guard let inner = RoffRequest(String(line)), !["if", "ie", "el"].contains(inner.name) else { return }
    obey(inner)
  }

  private mutating func skipBlock(from start: String) {
    var depth = 0
    var line: String? = start
    while let text = line {
      depth += text.ranges(of: "\\{").count - text.ranges(of: "\\}").count
      line = depth > 0 ? lines.popFirst() : nil
    }
  }
}
