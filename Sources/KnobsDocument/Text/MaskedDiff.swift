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
    let (before, after) = (
      try? ConfigDocument(bytes: old, format: format), try? ConfigDocument(bytes: new, format: format)
    )
    let newText = text(of: after, bytes: new) { path in
      before?.value[path].map { $0 != after?.value[path] } == true ? mask + " (changed)" : mask
    }
    return UnifiedDiff(from: text(of: before, bytes: old) { _ in mask }, to: newText, name: name)
  }

  private func text(of document: ConfigDocument?, bytes: [UInt8], masking label: (ConfigPath) -> String) -> String {
    var splices: [Splice] = []
    document?.root.walk { path, node in
      guard let scalar = node.scalar, scalar.bool == nil, scalar != .null, scalar != .string(""), isSecret(path) else {
        return
      }
      splices += sequence(first: node.alias?.target ?? node, next: \.shadowed).map { Splice($0.span, label(path)) }
    }
    let text = document?.text ?? (try? TextEncoding(of: bytes).decode(bytes)) ?? SourceText(bytes)
    var start = 0
    while start < text.count {
      let first = text.skipping(from: start, while: \.isBlank)
      if document == nil || text[first]?.isOne(of: "#;/") == true, let value = secret(inLineAt: first, of: text) {
        splices.append(Splice(document == nil ? extended(value, in: text) : value, mask))
      }
      start = text.nextLine(after: max(start, document == nil ? splices.last?.range.upperBound ?? 0 : 0))
    }
    return String(decoding: text.applying(splices).bytes, as: UTF8.self)
  }

  /// The value with the lines that carry it on: to its closing quotes, or for as long as they are indented further.
  private func extended(_ value: Range<Int>, in text: SourceText) -> Range<Int> {
    if let quotes = ["\"\"\"", "'''", "\"", "'"].first(where: { text.has($0, at: value.lowerBound) }) {
      let close = (value.lowerBound + quotes.count..<text.count).first { text.has(quotes, at: $0) }
      return value.lowerBound..<text.lineEnd(at: close ?? value.lowerBound)
    }
    var (end, margin) = (value.upperBound, text.indent(at: value.lowerBound).count)
    while case let next = text.skipping(from: end, while: \.isSpace), next < text.count,
      text.indent(at: next).count > margin
    {
      end = text.lineEnd(at: next)
    }
    return value.lowerBound..<end
  }

  /// The rest of a line from the first secret's name on, judged by the look of the line alone.
  private func secret(inLineAt start: Int, of text: SourceText) -> Range<Int>? {
    let end = text.lineEnd(at: start)
    var offset = start
    while offset < end {
      let name = offset..<text.skipping(from: offset, while: \.isBareKey)
      let next = text.skipping(from: name.upperBound) { $0.isBlank || $0.isOne(of: "\"'") }
      let isAssigned = text[next]?.isOne(of: "=:") == true
      let isSpaced = format == .spaced && next > name.upperBound && text.skipping(from: next) { !$0.isSpace } == end
      if !name.isEmpty, isAssigned || isSpaced, isSecret(ConfigPath([.key(text.string(name))])) {
        let value = text.skipping(from: isAssigned ? next + 1 : name.upperBound, while: \.isBlank)
        return value < end ? value..<end : nil
      }
      offset = name.upperBound + 1
    }
    return nil
  }
}
