import KnobsGLib

/// Tells whether all common readers take a text alike, if it is written as it is typed.
struct PlainTextRules {
  static let colors: PCREPattern = #"(?<![^\s,(])#(?:[[:xdigit:]]{3,4}|[[:xdigit:]]{6}|[[:xdigit:]]{8})\b"#

  private let habits: FileHabits
  private let hints: KeyHints
  private let old: Node?

  init(habits: FileHabits, hints: KeyHints, replacing old: Node?) {
    self.habits = habits
    self.hints = hints
    self.old = old
  }

  /// Whether a reader of expressions takes this word for a constant.
  static func isReserved(_ word: some StringProtocol) -> Bool {
    BooleanWord.isSwitch(String(word)) || ["none", "null"].contains(word.lowercased())
  }

  func cause(of text: String) -> NotPlain? {
    if text.holds(anyOf: "\n\r") { return .lineEnd }
    if text.hasControls(except: "\t") { return .controlCharacter }
    if text.first?.isWhitespace == true || text.last?.isWhitespace == true { return .outerBlanks }
    if FileHabits.isNumberOrTruth(text), quote(for: text) == nil { return .onlyQuotedValues }
    if let word = BooleanWord(text), !word.isDigit { return cause(ofTruthWord: text, word) }
    if let sign = signOfAnyReader(in: text) { return .sign(sign) }
    guard let quote = quote(for: text) else { return .mixedQuotes }
    guard quote.isEmpty else { return sign(in: text, between: quote).map(NotPlain.sign) }
    return causeOfBare(text)
  }

  /// What readers disagree on, unless a value of the file shows that this one takes it.
  func causeWithoutExample(of text: String) -> NotPlain? {
    if text.first?.isWhitespace == true || text.last?.isWhitespace == true, old.map(habits.isQuoted) != true {
      return text.holds(anyOf: "\n") ? nil : .outerBlanks
    }
    let isMisread = quote(for: text) ?? "" == "" && !text.isEmpty && !habits.readsBack(text)
    let signs = (habits.dialect.comments.characters + ["\\"]).filter(text.contains)
    let unproven = signs.first { sign in isMisread || !habits.hasText { $0.contains(sign) } }
    return (unproven ?? (isMisread && !text.holds(anyOf: "\n") ? String(text.prefix(1)) : nil)).map(NotPlain.sign)
  }

  private var oldText: String { old?.scalar?.string ?? "" }

  /// What the text will stand between. Nil if the file does not show that.
  private func quote(for text: String) -> String? {
    if let old, habits.isQuoted(old) { return habits.quote(of: old) }
    if FileHabits.isNumberOrTruth(text) { return habits.quote(forNew: text) }
    // As in `['a']`, where a text has quotes although the value has none.
    if oldText.utf8.first?.isOne(of: "[{(") == true, oldText.holds(anyOf: "\"'") { return nil }
    return FileHabits.isText(oldText) ? "" : habits.quote(forNew: text)
  }

  private func cause(ofTruthWord text: String, _ word: BooleanWord) -> NotPlain? {
    let isUsed = { (other: String) in BooleanWord(other)?.word(for: word.isOn) == text }
    if isUsed(oldText) || hints.truthWord.map(isUsed) == true || habits.hasText(where: isUsed) { return nil }
    return .truthWord(text, usual: habits.truthWord.flatMap(BooleanWord.init)?.word(for: word.isOn))
  }

  /// A colour is no comment in a file that has one already.
  private func signOfAnyReader(in text: String) -> String? {
    let knowsColors = text.holds(anyOf: "#") && habits.hasText(where: Self.colors.isFound)
    let rest = knowsColors ? Self.colors.replacing(in: text) { _ in "" } ?? text : text
    return first(of: habits.dialect.comments.union("\"'\\"), in: rest)
  }

  private func sign(in text: String, between quote: String) -> String? {
    let mayExpand = quote == "\"" && (habits.mayBeShell || habits.mayHaveExpressions) && !oldText.holds(anyOf: "$`")
    return (mayExpand ? first(of: "$`", in: text) : nil) ?? percentSign(in: text)
  }

  private func causeOfBare(_ text: String) -> NotPlain? {
    let isSpaced = habits.dialect.separatesByBlanks
    if isSpaced { return text.isEmpty ? .emptyValue : hasNewBlank(text) ? .innerBlank : nil }
    if hasNewBlank(text), habits.mayBeShell || habits.hasOptions { return .innerBlank }
    let sign = shellSign(in: text) ?? expressionSign(in: text) ?? listSign(in: text) ?? percentSign(in: text)
    return (sign ?? mappingSign(in: text)).map(NotPlain.sign)
  }

  private func hasNewBlank(_ text: String) -> Bool {
    let hadBlank = habits.dialect.separatesByBlanks ? oldText.holds(anyOf: " \t") : FileHabits.hasOpenBlank(oldText)
    return text.holds(anyOf: " \t") && !hadBlank
  }

  private func shellSign(in text: String) -> String? {
    let sign = first(of: ByteSet("<>()|&$`".utf8.filter { !oldText.utf8.contains($0) }), in: text)
    return sign != nil && habits.mayBeShell ? sign : nil
  }

  /// PHP reads operators and constants.
  private func expressionSign(in text: String) -> String? {
    let constant = text.split(separator: " ").first(where: Self.isReserved).map(String.init)
    let sign = first(of: FileHabits.operators, in: text) ?? constant
    return sign != nil && habits.mayHaveExpressions ? sign : nil
  }

  /// QSettings reads lists and typed values.
  private func listSign(in text: String) -> String? {
    let sign = text.hasPrefix("@") && !oldText.hasPrefix("@") ? "@" : first(of: ",", in: text)
    return sign != nil && habits.mayHaveLists ? sign : nil
  }

  /// configparser interpolates.
  private func percentSign(in text: String) -> String? {
    text.holds(anyOf: "%") && habits.mayInterpolate ? "%" : nil
  }

  /// Lines with colons may be YAML's.
  private func mappingSign(in text: String) -> String? {
    let start = first(of: "[{*&!|>%@`", in: String(text.prefix(1))).flatMap { oldText.hasPrefix($0) ? nil : $0 }
    let sign = start ?? ((text + " ").contains(": ") ? ":" : nil)
    return sign != nil && habits.separatesByColons ? sign : nil
  }

  private func first(of signs: ByteSet, in text: String) -> String? {
    text.utf8.first(where: signs.contains).map { String(Unicode.Scalar($0)) }
  }
}
