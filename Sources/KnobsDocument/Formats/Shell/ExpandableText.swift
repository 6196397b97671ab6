/// A text with the places that a shell would expand if nothing quoted them.
struct ExpandableText {
  let whole: String
  /// Its `~/` or `~name/`, if it starts with one.
  let home: String
  private(set) var pieces: [(text: String, isExpansion: Bool)] = []
  /// As ``ShellWord/expansions`` has them.
  private(set) var expansions: Set<String> = []

  init(_ text: String) {
    whole = text
    let account = text.dropFirst().prefix { $0 != "/" }
    let startsAtHome = text.hasPrefix("~") && account.utf8.allSatisfy(\.isDottedKey)
    home = startsAtHome ? String(text.prefix(account.count + 2)) : ""
    if startsAtHome { expansions = ["~"] }
    let source = SourceText(text)
    var (start, offset) = (0, 0)
    while offset < source.count {
      var scanner = ShellWordScanner(scanner: Scanner(source, at: offset))
      var word = ShellWord(span: 0..<0)
      guard (try? scanner.takeExpansion(into: &word)) == true else {
        offset += 1
        continue
      }
      pieces += [(source.string(start..<offset), false), (word.text, true)]
      expansions.formUnion(word.expansions)
      (start, offset) = (scanner.scanner.offset, scanner.scanner.offset)
    }
    pieces.append((source.string(start..<source.count), false))
  }

  /// Whether it has nothing to expand that the words of an old value did not expand.
  func onlyReuses(_ old: [ShellWord]) -> Bool { expansions.isSubset(of: old.flatMap(\.expansions)) }

  /// Whether those had both live and quoted signs, so that nothing tells which of its own are which.
  func isMixed(in old: [ShellWord]) -> Bool {
    !expansions.isSubset(of: ["~"]) && old.contains(where: \.expands) && old.contains(where: \.hidesExpansion)
  }
}
