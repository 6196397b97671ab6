/// Tells a commented-out setting from prose that happens to parse.
struct INICommentedDefaults {
  let syntax: INISyntax

  private var dialect: INIDialect { syntax.dialect }

  func all(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    let needsEquals = dialect.values != .ssh && dialect.separator != .blank && !dialect.hasOnlyBareSwitches
    let candidates = comments.filter { !needsEquals || $0.content.holds(anyOf: "=[") }
    let settings = syntax.sectionDefaults(among: candidates, root: root) { line, path, value in
      path.lastKey.map { isSetting(line, key: $0, value: value, in: text) } ?? false
    }
    guard dialect.keyNames != .exact || dialect.hasOnlyBareSwitches else { return settings }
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
    if dialect.values == .ssh {
      return SSHKeywords.isSetting(line, key: key, value: value.plainText)
    }
    guard looksLikeKey(key) else { return false }
    if dialect.separator == .blank {
      return isSpacedSetting(line, key: key, value: value, in: text)
    }
    let afterKey = line.content.trimmingPrefix("export ").dropFirst(key.count)
    // Without sections no setting is indented, so such a line is part of an explanation.
    if dialect.sections == .none, line.gap > 1 { return false }
    if afterKey.isEmpty { return dialect.hasOnlyBareSwitches && line.gap == 0 }
    return afterKey.utf8.drop(while: \.isBlank).first == "="
  }

  private func looksLikeKey(_ key: String) -> Bool {
    guard key.contains(where: \.isLetter), !key.hasPrefix("-") else { return false }
    guard dialect.values == .samba else { return key.utf8.allSatisfy { $0.isDottedKey || $0.isOne(of: "+[]") } }
    // Samba's keys have blanks, but neither capitals nor the length of a sentence.
    return key.isWord(with: " :*") && key == key.lowercased() && key.count < 40
  }

  private func continuesSentence(_ line: CommentLine, in text: SourceText) -> Bool {
    let start = text.lineStart(at: line.offset)
    guard start > 0 else { return false }
    let above = text.skippingBlanks(from: text.previousLine(before: start))
    let words = text.comment(at: above, marks: dialect.commentMarks)?.content.split(separator: " ") ?? []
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
    guard let below = text.comment(at: next, marks: dialect.commentMarks) else { return true }
    return below.content.split(separator: " ").count <= 4
  }
}
