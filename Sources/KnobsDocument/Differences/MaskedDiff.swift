/// Makes diffs of a file in which no secret can be read, even where it is commented out or the file is broken.
package struct MaskedDiff {
  private let format: ConfigFormat
  private let mask: String
  private let isSecret: (ConfigPath) -> Bool

  package init(format: ConfigFormat, mask: String, isSecret: @escaping (ConfigPath) -> Bool) {
    self.format = format
    self.mask = mask
    self.isSecret = isSecret
  }

  package func diff(from old: [UInt8], to new: [UInt8], name: String) -> UnifiedDiff {
    let (before, after) = (document(of: old), document(of: new))
    let oldText = before.map { masked($0) { _ in mask } }
    let newText = after.map { document in
      masked(document) { path in
        guard let earlier = before?.value[path] else { return mask }
        return earlier == document.value[path] ? mask : mask + " (changed)"
      }
    }
    return UnifiedDiff(
      from: oldText ?? masked(broken: old), to: newText ?? masked(broken: new), name: name)
  }

  /// The whole text, with no secret in it.
  package func text(of bytes: [UInt8]) -> String {
    document(of: bytes).map { masked($0) { _ in mask } } ?? masked(broken: bytes)
  }

  /// Nothing is known of a foreign file's values, so it is judged by its lines, as a broken one is.
  private func document(of bytes: [UInt8]) -> ConfigDocument? {
    format.foreignSign == nil ? try? ConfigDocument(bytes: bytes, format: format) : nil
  }

  private func masked(_ document: ConfigDocument, label: (ConfigPath) -> String) -> String {
    var splices: [Splice] = []
    document.root.walk { path, node in
      guard let scalar = node.scalar, Self.isTelling(scalar), isSecret(path) else {
        return
      }
      let spellings = sequence(first: node.alias?.target ?? node, next: \.shadowed)
      splices += spellings.map { Splice($0.span, label(path)) }
    }
    let text = document.text
    var start = 0
    while start < text.count {
      let first = text.skippingBlanks(from: start)
      let isComment = text[first]?.isOne(of: "#;/") == true
      if isComment, let value = secret(inLineAt: first, of: text) {
        splices.append(Splice(value, mask))
      }
      start = text.nextLine(after: start)
    }
    return text.applying(splices).wholeString
  }

  private func masked(broken bytes: [UInt8]) -> String {
    let text = (try? SourceText(decoding: bytes)) ?? SourceText(bytes)
    var splices: [Splice] = []
    var start = 0
    while start < text.count {
      if let value = secret(inLineAt: text.skippingBlanks(from: start), of: text) {
        let whole = extended(value, in: text)
        splices.append(Splice(whole, mask))
        start = whole.upperBound
      }
      start = text.nextLine(after: start)
    }
    return text.applying(splices).wholeString
  }

  private static func isTelling(_ scalar: ConfigValue) -> Bool {
    scalar.bool == nil && scalar != .null && scalar != .string("")
  }

  /// The value with the lines that carry it on: to its closing quotes, or for as long as they are indented further.
  private func extended(_ value: Range<Int>, in text: SourceText) -> Range<Int> {
    let start = value.lowerBound
    if let quotes = text.mark(among: ["\"\"\"", "'''", "\"", "'"], at: start) {
      let close = text.find(quotes, from: start + quotes.count)
      return start..<text.lineEnd(at: close ?? start)
    }
    let margin = text.indent(at: start).count
    var end = value.upperBound
    while true {
      let next = text.skippingSpace(from: end)
      guard next < text.count, text.indent(at: next).count > margin else {
        return start..<end
      }
      end = text.lineEnd(at: next)
    }
  }

  /// The rest of a line from the first secret's name on, judged by the look of the line alone.
  private func secret(inLineAt start: Int, of text: SourceText) -> Range<Int>? {
    let end = text.lineEnd(at: start)
    var offset = start
    while offset < end {
      let name = offset..<text.skipping(from: offset, while: \.isBareKey)
      if !name.isEmpty, let value = startOfValue(after: name, in: text, lineEnd: end),
        isSecret(ConfigPath([.key(text.string(name))]))
      {
        return value < end ? value..<end : nil
      }
      offset = name.upperBound + 1
    }
    return nil
  }

  /// Where the value begins, if this word stands as a key does.
  private func startOfValue(after name: Range<Int>, in text: SourceText, lineEnd: Int) -> Int? {
    let next = text.skipping(from: name.upperBound) { $0.isOne(of: " \t\"'") }
    if text[next]?.isOne(of: "=:") == true {
      return text.skippingBlanks(from: next + 1)
    }
    guard format.traits.separatesByBlanks, next > name.upperBound else {
      return nil
    }
    let isLastWord = text.skipping(from: next) { !$0.isSpace } == lineEnd
    return isLastWord ? text.skippingBlanks(from: name.upperBound) : nil
  }
}
