/// Where dotenv libraries, with python-dotenv as their model, differ from a shell.
enum DotenvRules {
  /// The spellings of a shell, with those first that the libraries read the same.
  static func spellings(of text: String, like old: String) throws(DocumentError) -> [String] {
    // The libraries take any backslash before a closing quote for its escape, and read on into the next lines.
    // So the last backslashes stand after the quotes, where they can spoil no other value.
    let backslashes = text.utf8.reversed().prefix { $0 == "\\" }.count
    let start = String(text.unicodeScalars.dropLast(backslashes))
    let end = String(repeating: "\\\\", count: backslashes)
    let all = try ShellQuoting(of: start, like: old).all.map { $0 + end }
    return all.filter(agreesWithShell) + all
  }

  static func warning(about spelling: String) -> ValueWarning? {
    guard agreesWithShell(on: spelling) else { return .dotenvDiffers }
    let live = ShellWordScanner.words(in: spelling).filter(\.expands)
    let others = live.map { String($0.text.replacing("${", with: "")) }
    return others.contains { $0.holds(anyOf: "$`") } ? .onlyShellExpands : nil
  }

  private static func agreesWithShell(on spelling: String) -> Bool {
    let content = Array(spelling.utf8)[...].withoutQuotes("'\"")
    guard content.last != "\\" else { return false }
    let words = ShellWordScanner.words(in: spelling)
    guard let word = words.first, words.count == 1, !word.expands else { return true }
    // The libraries expand ${NAME} in any quotes.
    return !word.text.contains("${") && reading(of: spelling) == word.text
  }

  private static func reading(of spelling: String) -> String {
    let bytes = Array(spelling.utf8)[...]
    switch bytes.first {
    case "'":
      return bytes.withoutQuotes("'").unescaping { $0.isOne(of: "\\'") ? $0 : nil }
    case "\"":
      return bytes.withoutQuotes("\"").unescaping { letter in
        letter.isOne(of: "\\'\"") ? letter : letter.controlCharacter(among: "abfnrtv")
      }
    default:
      return spelling
    }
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
