/// Tells a commented-out setting from prose that happens to parse.
struct INICommentedDefaults {
  let syntax: INISyntax

  private var dialect: INIDialect { syntax.dialect }

  func all(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    let needsEquals = dialect.values != .arguments && dialect.separators != " " && !dialect.hasOnlyBareSwitches
    let candidates = comments.filter { !needsEquals || $0.content.holds(anyOf: "=[") }
    let settings = syntax.sectionDefaults(among: candidates, root: root) { line, path, value in
      path.lastKey.map { isSetting(line, key: $0, value: value, in: text) } ?? false
    }
    guard !dialect.names.areKeysExact || dialect.hasOnlyBareSwitches else { return settings }
    return settings.map { setting in
      var setting = setting
      setting.path = syntax.keys.spelling(of: setting.path, in: root)
      if dialect.hasOnlyBareSwitches, setting.value == .string("true") {
        setting.value = .string("false")
      }
      return setting
    }
  }

  private func isSetting(_ line: CommentLine, key: String, value: ConfigValue, in text: SourceText) -> Bool {
    guard dialect.commentedKey?.isFound(in: key) ?? looksLikeKey(key) else { return false }
    if dialect.values == .arguments, dialect.commentedKey != nil { return hasFittingArguments(key, value.plainText) }
    let afterKey = line.content.trimmingPrefix("export ").dropFirst(key.count)
    if afterKey.isEmpty, dialect.hasOnlyBareSwitches { return line.gap == 0 || !dialect.names.start.isEmpty }
    if dialect.separators == " " { return isSpacedSetting(line, key: key, value: value, in: text) }
    // Without sections no setting is indented, so such a line is part of an explanation.
    if dialect.sections == .none, line.gap > 1 { return false }
    return afterKey.utf8.drop(while: \.isBlank).first == "="
  }

  private func looksLikeKey(_ key: String) -> Bool {
    guard key.contains(where: \.isLetter), key.hasPrefix("-") == dialect.names.start.hasPrefix("-") else {
      return false
    }
    return key.utf8.allSatisfy { $0.isDottedKey || $0.isOne(of: "+[]") }
  }

  private func hasFittingArguments(_ key: String, _ value: String) -> Bool {
    let (name, count) = (dialect.names.folded(key), value.split(whereSeparator: \.isWhitespace).count)
    guard !value.hasSuffix(".") else { return false }
    return count == 1 || name.isAmong(dialect.takeLine) || (name.isAmong(dialect.takeSeveral) && count <= 3)
  }

  private func continuesSentence(_ line: CommentLine, in text: SourceText) -> Bool {
    let start = text.lineStart(at: line.offset)
    guard start > 0 else { return false }
    let above = text.skippingBlanks(from: text.previousLine(before: start))
    let words = text.comment(at: above, marks: syntax.commentMarks)?.content.split(separator: " ") ?? []
    return words.count > 4 && words.last?.last?.isPunctuation == false
  }

  /// Any sentence is a key and a value here, so only what touches its mark, or is short and ends a paragraph, counts.
  private func isSpacedSetting(_ line: CommentLine, key: String, value: ConfigValue, in text: SourceText) -> Bool {
    let words = value.plainText.split(separator: " ")
    guard let lastSign = words.last?.last else { return false }
    if line.gap == 0 { return true }
    guard key.first?.isLowercase == true, words.count <= 3, !lastSign.isPunctuation else { return false }
    let isPlainEnglish = (words + [key[...]]).allSatisfy { $0.allSatisfy(\.isLetter) }
    if isPlainEnglish, words.count > 1 { return false }
    let isPhrase = isPlainEnglish || (key.allSatisfy(\.isLetter) && words.count > 1)
    let couldBeProse = isPhrase && BooleanWord(value.plainText) == nil
    if couldBeProse, continuesSentence(line, in: text) { return false }
    let next = text.skippingBlanks(from: text.nextLine(after: line.offset))
    guard let below = text.comment(at: next, marks: syntax.commentMarks) else { return true }
    return below.content.split(separator: " ").count <= 4
  }
}
