/// What a document's comments say about its keys, without the secrets in them.
package final class CommentIndex {
  /// What is said about one key.
  package struct Notes {
    /// The comment lines right above it, or else the comment behind it, or else the same of its commented-out default.
    package let comment: String?

    /// The comment behind its value, or else behind its commented-out default.
    package let remark: String?
  }

  private typealias PlacedKey = (key: String, offset: Int)

  private let document: ConfigDocument
  private let masker: SecretMasker
  private let marks: [String]
  private var proseByLine: [Int: String] = [:]
  private var defaults: [ConfigPath: CommentedDefault] = [:]

  /// For each table, its keys that are commented out or hold something that is.
  private var commentedKeys: [ConfigPath: [PlacedKey]] = [:]

  package init(of document: ConfigDocument, masker: SecretMasker? = nil) {
    self.document = document
    self.masker = masker ?? SecretMasker(format: document.format, isSecret: nil)
    marks = document.format.syntax.commentMarks
    let lines = document.commentLines
    let settings = document.defaults(among: lines)
    let offsets = Set(settings.map(\.offset))
    for line in lines where !offsets.contains(line.offset) {
      proseByLine[document.text.lineStart(at: line.offset)] = line.content
    }
    for setting in settings where defaults[setting.path] == nil { add(setting) }
  }

  /// The first line that has this key commented out.
  package func commentedDefault(at path: ConfigPath) -> CommentedDefault? { defaults[path] }

  /// Whether keys of this table are commented out.
  package func hasCommentedKeys(in path: ConfigPath) -> Bool { commentedKeys[path] != nil }

  /// The keys `present` in a table and those that are commented out, in the order in which the file first shows them.
  package func keys(in path: ConfigPath, with present: [String]) -> [String] {
    guard let commented = commentedKeys[path] else { return present }
    let table = document.node(at: path)
    let known = Set(commented.map(\.key))
    let others = present.filter { !known.contains($0) }.map { key -> PlacedKey in
      (key, table?[key]?.entry.lowerBound ?? .max)
    }
    return (commented + others).sorted { $0.offset < $1.offset }.map(\.key)
  }

  package func notes(on path: ConfigPath) -> Notes {
    let (node, line) = (document.node(at: path), defaults[path]?.offset)
    let behindValue = harmless(node.flatMap(comment(behind:)), at: path)
    let behindDefault = harmless(line.flatMap(comment(behindDefaultAt:)), at: path)
    let own = node.flatMap(prose(above:)) ?? behindValue
    let comment = own ?? line.flatMap(prose(above:)) ?? behindDefault
    let remark = behindValue ?? behindDefault
    return Notes(comment: comment.map(masker.masking(prose:)), remark: remark.map(masker.masking(prose:)))
  }

  /// What stands behind a secret is often the one before it.
  private func harmless(_ remark: String?, at path: ConfigPath) -> String? {
    guard let remark else { return nil }
    let value = document.value[path] ?? defaults[path]?.value
    // The comment behind a repeated key's first line is taken for that of the whole list.
    return masker.hides(value?.list?.first ?? value, at: path) ? nil : remark
  }

  private func comment(behindDefaultAt offset: Int) -> String? {
    guard let content = document.text.comment(at: offset, marks: marks)?.content,
      marks.contains(where: content.holds(bytesOf:)),
      let line = try? ConfigDocument(bytes: Array(content.utf8), format: document.format),
      let node = line.node(at: line.value.innermost.0),
      let start = line.text.comment(at: line.text.skippingBlanks(from: node.span.upperBound), marks: marks)
    else { return nil }
    return continuing(start.content, belowLineAt: offset)
  }

  /// A comment behind a value may go on in the lines below, far to the right.
  private func continuing(_ comment: String, belowLineAt offset: Int) -> String {
    var lines = [comment]
    var start = document.text.nextLine(after: offset)
    while let line = proseByLine[start], isFarRight(ofLineAt: offset, start) {
      lines.append(line)
      start = document.text.nextLine(after: start)
    }
    return lines.joined(separator: " ")
  }

  private func isFarRight(ofLineAt offset: Int, _ other: Int) -> Bool {
    func width(_ offset: Int) -> Int {
      document.text.indent(at: offset).utf8.reduce(0) { $0 + ($1 == "\t" ? 8 : 1) }
    }
    return width(other) >= width(offset) + 16
  }

  private func add(_ setting: CommentedDefault) {
    var path = setting.path
    var isListed = commentedKeys[path] != nil
    while !isListed, let key = path.lastKey {
      path = path.parent
      isListed = commentedKeys[path] != nil || defaults[path] != nil
      commentedKeys[path, default: []].append((key, setting.offset))
    }
    defaults[setting.path] = setting
  }

  private func prose(above node: Node) -> String? {
    // Only a table under its own header has a line to itself; the line of an implied one is its first key's.
    guard node !== document.root, node.hasOwnText || node.isList else { return nil }
    let text = document.text
    var start = node.entry.lowerBound
    if document.format.traits.hasWordsBeforeKeys { start = text.lineStart(at: start) }
    return prose(above: start)
  }

  private func comment(behind node: Node) -> String? {
    guard node !== document.root, node.hasOwnText || node.isList else { return nil }
    let text = document.text
    var end = node.span.upperBound
    if node.layout == .block, let marker = node.yaml?.marker { end = marker }
    let behind = text.skipping(from: end) { $0.isBlank || $0 == "," || ($0 == ";" && !marks.contains(";")) }
    return text.comment(at: behind, marks: marks).map { continuing($0.content, belowLineAt: behind) }
  }

  private func prose(above offset: Int) -> String? {
    let text = document.text
    guard !proseByLine.isEmpty, text.startsLine(offset) else { return nil }
    var lines: [String] = []
    var start = text.lineStart(at: offset)
    while start > 0 {
      start = text.previousLine(before: start)
      guard let line = proseByLine[start], !isFarRight(ofLineAt: offset, start) else { break }
      if !lines.isEmpty || !line.isEmpty { lines.append(line) }
    }
    guard !lines.isEmpty else { return nil }
    return lines.reversed().drop(while: \.isEmpty).joined(separator: "\n")
  }
}

extension ConfigDocument {
  /// The settings that are commented out, in the order of the file.
  package var commentedDefaults: [CommentedDefault] { defaults(among: commentLines) }

  /// The comment lines before the first value, where editors look for a schema's address.
  package var leadingComments: [String] {
    var lines: [String] = []
    var start = text.skippingSpace(from: 0)
    while true {
      if let line = text.comment(at: start, marks: format.syntax.commentMarks) {
        lines.append(line.content)
      } else if !text.has("---", at: start) {
        return lines
      }
      start = text.skippingSpace(from: text.lineEnd(at: start))
    }
  }

  var commentLines: [CommentLine] {
    text.commentLines(marks: format.syntax.commentMarks, root: root)
  }

  fileprivate func defaults(among lines: [CommentLine]) -> [CommentedDefault] {
    lines.isEmpty ? [] : format.syntax.defaults(among: lines, in: text, root: root)
  }
}
