/// What a file shows of its reader: how it spells things, and which kinds of reader could not have read it as it is.
///
/// Each answer takes a walk over the file, so ask only when it matters.
struct FileHabits {
  static let operators: ByteSet = "=(){}|&~!^$"

  let dialect: INIDialect
  private let syntax: INISyntax
  private let root: Node
  private let text: SourceText

  init(of site: EditSite, syntax: INISyntax) {
    self.syntax = syntax
    dialect = syntax.dialect
    root = site.root
    text = site.text
  }

  /// Whether a value is neither empty, a number nor a truth value.
  static func isText(_ value: String) -> Bool { !value.isEmpty && !isNumberOrTruth(value) }

  static func isNumberOrTruth(_ value: String) -> Bool {
    BooleanWord(value) != nil || ConfigNumber(decimal: value) != nil
  }

  /// Whether a value has a blank, and nothing that could hide it from a shell.
  static func hasOpenBlank(_ value: String) -> Bool { value.holds(anyOf: " \t") && !value.holds(anyOf: "(\"'`\\#") }

  // Spellings.

  /// Whether it has nothing to go by, not even a setting that is commented out.
  var isEmpty: Bool { root.childCount == 0 && commentedDefaults.isEmpty }

  var showsSections: Bool { root.hasSections || commentedDefaults.contains { $0.path.steps.count > 1 } }
  var showsKeysAboveSections: Bool { commentedDefaults.contains { $0.path.steps.count == 1 } }

  var showsSeparator: Bool {
    root.hasPlainValue { !$0.isFlag } || !root.hasPlainValue { _ in true } || !commentedDefaults.isEmpty
  }

  var separatesByColons: Bool {
    root.hasPlainValue { $0.keySpan.map { text[text.skippingBlanks(from: $0.upperBound)] == ":" } == true }
  }

  /// The first word that it has for a truth value.
  var truthWord: String? {
    var found: String?
    _ = hasText { value in
      found = BooleanWord.isSwitch(value) ? value : nil
      return found != nil
    }
    return found
  }

  /// The quote that a new value needs. Empty if it needs none, and nil if the file does not show which.
  func quote(forNew value: String) -> String? {
    Self.isNumberOrTruth(value) ? quoteOfNumbersAndTruth : quoteOfAllTexts
  }

  /// Where all values have quotes, the reader may need them even here, or take them to make a text.
  private var quoteOfNumbersAndTruth: String? {
    guard !hasBareText(where: { !$0.isEmpty }), root.hasPlainValue(where: isQuoted) else { return "" }
    var found: String?
    _ = root.hasPlainValue { node in
      found = Self.isNumberOrTruth(node.value.plainText) ? quote(of: node) : nil
      return found != nil
    }
    return found
  }

  private var quoteOfAllTexts: String? {
    var (quote, hasBare): (String?, Bool) = (nil, false)
    let isMixed = root.hasPlainValue { node in
      if isQuoted(node) {
        quote = quote ?? self.quote(of: node)
      } else if let value = node.scalar?.string, Self.isText(value), value.utf8.first?.isOne(of: "[{(") == false {
        hasBare = true
      }
      return quote != nil && hasBare
    }
    guard quote == nil, !hasBare else { return isMixed ? nil : quote ?? "" }
    // All texts stand in lists, as in `['a']`.
    if hasBareText(where: { $0.holds(anyOf: "\"'") }) { return nil }
    let commented = commentedDefaults.filter { Self.isText($0.value.plainText) }
    return !commented.isEmpty && commented.allSatisfy(\.isQuoted) ? "\"" : ""
  }

  var signsInNames: Set<UInt8> {
    var signs: Set<UInt8> = []
    root.walk { path, _ in signs.formUnion((path.lastKey ?? "").utf8) }
    return signs
  }

  /// Whether Knobs itself would read a text as it is typed.
  func readsBack(_ value: String) -> Bool {
    syntax.value(of: "k" + dialect.assignment + value)?[.key("k")] == .string(value)
  }

  func isQuoted(_ node: Node) -> Bool { text.isQuoted(node) }
  func quote(of node: Node) -> String { text.string(node.span.prefix(1)) }

  /// Whether any value is wanted, of those that are written out or commented out.
  func hasText(where isWanted: (String) -> Bool) -> Bool {
    root.hasPlainValue { !$0.isFlag && isWanted($0.value.plainText) }
      || commentedDefaults.contains { isWanted($0.value.plainText) }
  }

  /// Whether two repeated keys take turns, as they do where one of them starts a block.
  func hasGroups(in table: Node) -> Bool {
    let lists = table.innerChildren.filter { $0.isList && !$0.isSection }
    let lines = lists.enumerated().flatMap { number, list in list.children.map { (number, $0.span.lowerBound) } }
    let order = lines.sorted { $0.1 < $1.1 }.map(\.0)
    return zip(order, order.dropFirst()).count { $0 != $1 } > lists.count
  }

  // Readers that it does not rule out.

  var mayHaveExpressions: Bool {
    guard !dialect.separatesByBlanks, !separatesByColons, !hasHashComments else { return false }
    return !hasBareText { $0.utf8.contains(where: Self.operators.contains) }
  }

  var mayHaveLists: Bool { (root.hasSections || isEmpty) && !hasHashComments && !hasBareText { $0.holds(anyOf: ",") } }

  var mayInterpolate: Bool {
    guard root.lastOwnLine == nil, !dialect.separatesByBlanks else { return false }
    return !root.hasPlainValue {
      $0.value.plainText.replacing("%%", with: "").replacing("%(", with: "").holds(anyOf: "%")
    }
  }

  var mayBeShell: Bool {
    guard !root.hasSections, root.keys.allSatisfy({ $0.isWord() && !$0.holds(anyOf: "-") }) else { return false }
    let hasShellSyntax = { root.hasPlainValue { isQuoted($0) || $0.value.plainText.holds(anyOf: "$`(") } }
    guard root.keys.contains(where: { $0 == $0.uppercased() }) || hasShellSyntax() else { return false }
    let hasGap = root.hasPlainValue { $0.keySpan.map { text[$0.upperBound] != "=" } == true }
    return !hasGap && !hasBareText(where: Self.hasOpenBlank)
  }

  /// Whether its keys are command-line options, which many readers split as a shell does.
  var hasOptions: Bool { root.keys.first?.hasPrefix("-") == true && !hasBareText(where: Self.hasOpenBlank) }

  private var comments: [CommentLine] { text.commentLines(marks: syntax.commentMarks, root: root) }
  private var commentedDefaults: [CommentedDefault] { syntax.defaults(among: comments, in: text, root: root) }
  private var hasHashComments: Bool { comments.contains { text[$0.offset] == "#" } }

  private func hasBareText(where isWanted: (String) -> Bool) -> Bool {
    root.hasPlainValue { isWanted($0.value.plainText) && !isQuoted($0) }
  }
}
