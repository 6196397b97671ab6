/// Where dotenv libraries, with python-dotenv as their model, differ from a shell.
enum DotenvRules {
  /// How a value without quotes is read.
  static let restOfLine: Quoting = Quoting(comments: "#", commentStart: .afterBlank)

  /// How one is read that starts with a quote.
  static let shellWord: Quoting = Quoting(
    blanks: .end, bare: QuoteStyle(otherEscapes: .literal),
    quotes: [QuoteStyle(mark: "\"", escapes: "\"\\$`", isMultiline: true), QuoteStyle(mark: "'", isMultiline: true)])

  private static let library: Quoting = Quoting(
    placement: .ends,
    quotes: [QuoteStyle(mark: "\"", escapes: "\\'\"abfnrtv"), QuoteStyle(mark: "'", escapes: "\\'")])

  /// The spellings of a shell, with those first that the libraries read the same.
  static func spellings(of text: String, like old: String, beforeComment: Bool, expansion: Expansion?)
    throws(DocumentError) -> [String]
  {
    // The libraries take any backslash before a closing quote for its escape, and read on into the next lines.
    // So the last backslashes stand after the quotes, where they can spoil no other value.
    let backslashes = text.utf8.reversed().prefix { $0 == "\\" }.count
    let start = String(text.unicodeScalars.dropLast(backslashes))
    let end = String(repeating: "\\\\", count: backslashes)
    let all = try ShellQuoting(of: start, like: old, expansion: expansion).all.map { $0 + end }
    // After nothing, they take a comment for the value.
    return all.filter { agreesWithShell(on: $0) && !($0.isEmpty && beforeComment) } + all
  }

  static func doubt(about text: String, like old: String, expansion: Expansion?) -> Doubt? {
    guard let spelling = try? spellings(of: text, like: old, beforeComment: false, expansion: expansion).first else {
      return nil
    }
    guard agreesWithShell(on: spelling) else { return .dotenvDiffers }
    // A value that needed a shell already shows which of the two reads the file.
    return needsShell(spelling) && !needsShell(old) ? .onlyShellExpands : nil
  }

  private static func needsShell(_ spelling: String) -> Bool {
    let live = ShellWordScanner.words(in: spelling).filter(\.expands)
    return live.contains { String($0.text.replacing("${", with: "")).holds(anyOf: "$`") }
  }

  private static func agreesWithShell(on spelling: String) -> Bool {
    let content = Array(spelling.utf8)[...].withoutQuotes("'\"")
    guard content.last != "\\" else { return false }
    let words = ShellWordScanner.words(in: spelling)
    guard let word = words.first, words.count == 1, !word.expands else { return true }
    // The libraries expand ${NAME} in any quotes.
    guard !word.text.contains("${") else { return false }
    guard let style = library.quote(startingWith: spelling.utf8.first) else { return spelling == word.text }
    return (try? QuotedValueReader(library, in: SourceText(spelling)).decoding(content.indices, as: style)) == word.text
  }

  /// Whether a shell would end a value elsewhere than a dotenv library does, or find a command in it.
  static func shellReadsOtherwise(_ value: Range<Int>, in text: SourceText) -> Bool {
    let source = text.string(value)
    if source.hasPrefix("(") || (source.holds(anyOf: ";") && source.contains("; export ")) { return true }
    let next = text.skippingBlanks(from: value.upperBound)
    if !text.isBlankLine(at: next), text[next] != "#" { return true }
    var scanner = ShellWordScanner(scanner: Scanner(text, at: value.lowerBound))
    // An apostrophe in a bare text is a mistake to a shell, but plain to the others.
    guard source.hasPrefix("\"") || source.hasSuffix("\\") || (source.holds(anyOf: "$") && source.contains("$(")) else {
      return assignsSeveral(source)
    }
    return (try? scanner.word())?.span.upperBound ?? .max > value.upperBound
  }

  private static func assignsSeveral(_ value: String) -> Bool {
    guard value.holds(anyOf: " \t"), value.holds(anyOf: "=") else { return false }
    let others = (try? ShellScanner(reading: SourceText("A=" + value)))?.settings.dropFirst() ?? []
    return !others.isEmpty && others.allSatisfy { $0.name == $0.name.uppercased() }
  }
}
