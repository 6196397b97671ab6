/// Where dotenv libraries, with python-dotenv as their model, differ from a shell.
enum Dotenv {
  /// The spellings of a shell, with those first that the libraries read the same.
  static func spellings(of text: String, like old: String) throws(DocumentError) -> [String] {
    // The libraries take any backslash before a closing quote for its escape, and read on into the next lines.
    // A shell does the same with a bare one, so a text that ends in one has no spelling.
    guard !text.hasSuffix("\\") else { return [] }
    let all = try ShellSpelling(of: text, like: old).all
    return all.filter(agreesWithShell) + all
  }

  static func caution(about spelling: String) -> Caution? {
    guard agreesWithShell(on: spelling) else { return .dotenvDiffers }
    let live = ShellScanner.words(in: spelling).filter(\.expands)
    let others = live.map { String($0.text.replacing("${", with: "")) }
    return others.contains { $0.holds(anyOf: "$`") } ? .onlyShellExpands : nil
  }

  private static func agreesWithShell(on spelling: String) -> Bool {
    let words = ShellScanner.words(in: spelling)
    guard let word = words.first, words.count == 1, !word.expands else {
      return true
    }
    // The libraries expand ${NAME} in any quotes.
    return !word.text.contains("${") && reading(of: spelling) == word.text
  }

  private static func reading(of spelling: String) -> String {
    let bytes = Array(spelling.utf8)[...]
    switch bytes.first {
    case "'":
      let content = bytes.withoutQuotes("'")
      return content.last == "\\" ? "" : content.unescaping { $0.isOne(of: "\\'") ? $0 : nil }
    case "\"":
      return bytes.withoutQuotes("\"").unescaping { letter in
        letter.isOne(of: "\\'\"") ? letter : letter.controlCharacter(among: "abfnrtv")
      }
    default:
      return spelling
    }
  }
}
