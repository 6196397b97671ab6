/// Tells a commented-out setting from prose that happens to parse.
extension INISyntax {
  func defaults(among comments: [CommentLine], in text: SourceText, root: Node) -> [CommentedDefault] {
    sectionDefaults(among: comments, root: root) { line, path, value in
      guard let key = path.lastKey, Self.looksLikeKey(key) else { return false }
      if dialect.separator == .blank { return isSpacedSetting(line, key: key, value: value, in: text) }
      let afterKey = line.content.replacing("export ", with: "").dropFirst(key.count)
      return afterKey.utf8.drop(while: \.isBlank).first == "="
    }
  }

  private static func looksLikeKey(_ key: String) -> Bool {
    guard key.contains(where: \.isLetter) else { return false }
    return key.utf8.allSatisfy { $0.isDottedKey || $0.isOne(of: "+[]") }
  }

  /// Any sentence is a key and a value here, so only what touches its mark, or is short and ends a paragraph, counts.
  private func isSpacedSetting(_ line: CommentLine, key: String, value: ConfigValue, in text: SourceText) -> Bool {
    let words = value.plainText.split(separator: " ")
    guard let lastSign = words.last?.last else { return false }
    if line.gap == 0 { return true }
    guard key.first?.isLowercase == true, words.count <= 3, !lastSign.isPunctuation else { return false }
    let next = text.skippingBlanks(from: text.nextLine(after: line.offset))
    guard let below = text.comment(at: next, marks: commentMarks) else { return true }
    return below.content.split(separator: " ").count <= 4
  }
}
