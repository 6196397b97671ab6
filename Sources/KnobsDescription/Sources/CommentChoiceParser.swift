import KnobsDocument
import KnobsGLib

/// Finds the values that a comment spells out, as in `one of: left, right` or `block | beam | underline`.
enum CommentChoiceParser {
  private static let word: String = #"(?:"[^"\s]+"|'[^'\s]+'|`[^`\s]+`|\w+(?:[.+-]\w+)*)"#
  private static let aside: String = #"(?: \([^()]*\))?"#
  private static let separator: String = #"(?: ?\| ?| / |/|,? (?:or|and) |, ?)"#
  private static let run: PCREPattern = PCREPattern(
    stringLiteral: #"(?i)(?<cue>\b(?:one of|values?|options?|choices|either)\b(?: are| is)?:? [(\[{<]?)?"#
      + #"(?<![\w/.-])(?<run>"# + word + aside + "(?:" + separator + word + aside + ")+)")
  private static let member: PCREPattern = PCREPattern(stringLiteral: "(?:^|" + separator + ")(" + word + ")" + aside)
  private static let opening: PCREPattern = #"(?:^|[:(\[{<] ?)$"#
  private static let listed: PCREPattern = PCREPattern(
    stringLiteral: #"(?m)^\s*(?|[-*•] +("# + word + #")(?: *[:=(–-] ?.*)?|("# + word + #")(?: +[=–-]|:) .*)$"#)
  private static let endings: Set<String> = ["etc", "e.g", "i.e"]

  /// `example` is the value that the setting has. A list that has it is about it, which prose leaves open otherwise.
  static func choices(in comment: String, example: String) -> [String] {
    guard comment.utf8.count < 4000 else { return [] }
    let oneLine = comment.lines.joined(separator: " ")
    let inLine = run.all(in: oneLine).firstNonNil { choices(of: $0, in: oneLine, example: example) }
    if let inLine { return inLine }
    let items = listed.all(in: comment).map { $0[1] }
    let isAboutIt = items.map(unquoted).contains(example) || items.allSatisfy(isQuoted)
    return items.count > 1 && isAboutIt ? items.map(unquoted).uniqued() : []
  }

  private static func choices(of match: PCREPattern.Match, in text: String, example: String) -> [String]? {
    let run = match["run"]
    let words = member.all(in: run).map { $0[1] }
    let choices = words.map(unquoted).filter { !endings.contains($0) }.uniqued()
    guard choices.count > 1 else { return nil }
    let cue = match["cue"].lowercased()
    if cue.hasPrefix("one of") || cue.contains(":") { return choices }
    let isAboutIt = choices.contains(example) || (words.allSatisfy(isQuoted) && !cue.isEmpty)
    guard isAboutIt else { return nil }
    let before = text.firstRange(of: run).map { String(text[..<$0.lowerBound]) } ?? ""
    // Two words with a comma between them are more often the end of one clause and the start of the next.
    let isList = !cue.isEmpty || words.count > 2 || !run.contains(",") || opening.isFound(in: before)
    return isList ? choices : nil
  }

  private static func isQuoted(_ word: String) -> Bool { word.first.map("\"'`".contains) == true }

  private static func unquoted(_ word: String) -> String {
    isQuoted(word) ? String(word.dropFirst().dropLast()) : word
  }
}
