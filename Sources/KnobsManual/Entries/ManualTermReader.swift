import KnobsDocument
import KnobsGLib

/// A key as the tag of a definition has it.
struct ManualTermKey {
  var name: String
  /// What follows the name, such as `=<yes|no>` or `(default: 5)`.
  var argument: String = ""
  var isNegated: Bool = false
}

/// Finds the keys in a tag. A tag that has none is about something else.
struct ManualTermReader {
  private static let name: PCREPattern = #"(?s)^([A-Za-z_][\w.-]*(?:(?:<[^>]+>|\*)[\w.-]*)*)(?:\[\])?(.*)"#
  private static let phrase: PCREPattern = #"^(?|([A-Za-z][\w :-]*\w) (\(\w\))|([a-z][a-z\d]*(?: [a-z\d]+){1,5})())$"#
  private static let separator: PCREPattern =
    #"<[^>]*>|\([^)]*\)|\[[^\]]*\]|(,\s+|\n| \.\.\.? |(?:,| ?[|/] ?| )(?=--\w))"#
  private static let quoted: PCREPattern = #"^"([\w-]+)""#
  private static let slashed: PCREPattern = #"^(\w+_)\[?([a-z]+(?:/[a-z]+)+)\]?(_\w+)(.*)"#
  private static let alias: PCREPattern = #"^\|(\w+)(.*)"#
  private static let sectionNumber: PCREPattern = #"^\(\d\)"#
  private static let numbered: PCREPattern = #"^(\D+)(\d{1,3})$"#
  private static let remarks: Set<String> = ["note", "notes", "warning", "example", "examples", "default", "caution"]

  let rule: ManualPageRule
  /// The word that turns a switch off when it stands before its name.
  let negation: String?
  let allowsBlanks: Bool

  /// Whether a tag heads an aside, as "Note" does.
  static func isRemark(_ word: String) -> Bool {
    word.first?.isUppercase == true && remarks.contains(word.lowercased())
  }

  func keys(in marked: String) -> [ManualTermKey] {
    // On a terminal, pod2man has quotes in place of a font.
    let tag = Self.quoted.replacing(in: marked) { "‹\($0[1])›" } ?? marked
    var keys: [ManualTermKey] = []
    for (piece, endsRange) in pieces(of: tag.unmarked) {
      guard let key = key(in: piece, of: tag) else { continue }
      if endsRange, let last = keys.last { keys += Self.keys(between: last, and: key) }
      keys += Self.spellings(of: key)
      // After an argument, a comma belongs to that.
      let hasArgument = key.argument.hasPrefix(" ") && !key.argument.hasPrefix(" (")
      if rule.prefix.isEmpty, hasArgument, !tag.contains("\n") { break }
    }
    return keys
  }

  /// The names of a tag, each with whether an ellipsis stands before it.
  private func pieces(of tag: String) -> [(text: String, endsRange: Bool)] {
    let cut = Self.separator.replacing(in: tag) { match in
      if match[1].isEmpty { return match[0] }
      return match[1].contains(".") ? "\n…" : "\n"
    }
    return (cut ?? tag).lines.map { (String($0.drop { $0 == "…" }), $0.hasPrefix("…")) }
  }

  private func key(in piece: String, of tag: String) -> ManualTermKey? {
    guard piece.hasPrefix(rule.prefix) else { return nil }
    let text = String(piece.dropFirst(rule.prefix.count).trimmingPrefix("[no-]").trimmingPrefix("[no]"))
    let isOneTerm = tag.unicodeScalars.count { $0 == "‹" } <= 1 && (tag.hasSuffix("›") || !tag.hasPrefix("‹"))
    let phrase = allowsBlanks && isOneTerm ? Self.phrase.first(in: text) : nil
    guard let match = phrase ?? Self.name.first(in: text) else { return nil }
    var key = ManualTermKey(name: match[1], argument: match[2])
    if key.name.hasSuffix("-...") { key.name.removeLast(4) }
    guard !Self.isRemark(key.name), !key.name.hasSuffix("."), rule.allows(afterKey: key.argument) else { return nil }
    // That is how another page is referred to.
    guard !Self.sectionNumber.isFound(in: key.argument) else { return nil }
    let hasSign = key.argument.trimmed.prefix(1).allSatisfy("=(<[".contains)
    guard hasSign || !rule.prefix.isEmpty || tag.contains("‹" + key.name) else { return nil }
    if let negation, key.name.hasPrefix(negation) {
      key.name.removeFirst(negation.count)
      key.isNegated = true
    }
    return key
  }

  /// The keys that `on_left/right_click` and `background|bg` stand for.
  private static func spellings(of key: ManualTermKey) -> [ManualTermKey] {
    if let match = slashed.first(in: key.name + key.argument) {
      return match[2].split(separator: "/").map { ManualTermKey(name: match[1] + $0 + match[3], argument: match[4]) }
    }
    guard let match = alias.first(in: key.argument) else { return [key] }
    return [key.name, match[1]].map { ManualTermKey(name: $0, argument: match[2]) }
  }

  /// Those that "color1 .. color7" leaves out.
  private static func keys(between first: ManualTermKey, and last: ManualTermKey) -> [ManualTermKey] {
    guard let start = numbered.first(in: first.name), let low = Int(start[2]),
      let high = numbered.first(in: last.name).flatMap({ Int($0[2]) }), low < high
    else { return [] }
    return (low + 1..<high).map { ManualTermKey(name: start[1] + "\($0)") }
  }
}
