/// Which key each line of a document is about, and which lines each key has.
package struct LineKeyIndex: Sendable {
  private var spans: [Range<Int>] = []
  private var keyOfLine: [ConfigPath?] = []
  private var linesOfKey: [ConfigPath: Range<Int>] = [:]

  /// The lines on which a value starts. The values inside it on the same line do not take the line from it.
  private var isClaimed: [Bool] = []

  init() {}

  init(of document: ConfigDocument, lines: [Range<Int>]) {
    guard !lines.isEmpty else { return }
    spans = lines
    keyOfLine = Array(repeating: nil, count: lines.count)
    isClaimed = Array(repeating: false, count: lines.count)
    document.root.walk { path, node in
      guard !path.isRoot, node.hasOwnText else { return }
      for spelling in sequence(first: node, next: \.shadowed) { add(spelling, at: path) }
    }
    for commented in document.commentedDefaults {
      let line = line(at: commented.offset)
      claim(line..<line + 1, for: commented.path, isValue: true)
    }
    addComments(in: document)
  }

  package func key(ofLine line: Int) -> ConfigPath? {
    keyOfLine.indices.contains(line) ? keyOfLine[line] : nil
  }

  /// Those of its value, of its header, or of the comment that has it.
  package func lines(of key: ConfigPath) -> Range<Int>? {
    // The one item of a key that is not repeated has no path of its own.
    linesOfKey[key] ?? (key.lastIndex == 0 ? linesOfKey[key.parent] : nil)
  }

  private mutating func add(_ node: Node, at path: ConfigPath) {
    let entry = node.entry
    let last = line(at: max(entry.lowerBound, entry.upperBound - 1))
    claim(line(at: entry.lowerBound)..<last + 1, for: path, isValue: node.layout == .bracketed)
  }

  private mutating func claim(_ lines: Range<Int>, for key: ConfigPath, isValue: Bool) {
    for line in lines where !isClaimed[line] { keyOfLine[line] = key }
    if isValue { isClaimed[lines.lowerBound] = true }
    // A table that has no text of its own is found where its first key is.
    var path = key
    while !path.isRoot, linesOfKey[path] == nil {
      linesOfKey[path] = lines
      path = path.parent
    }
  }

  /// A comment belongs to what stands right under it.
  private mutating func addComments(in document: ConfigDocument) {
    for comment in document.commentLines.reversed() {
      let line = line(at: comment.offset)
      guard !isClaimed[line], let below = key(ofLine: line + 1) else { continue }
      keyOfLine[line] = below
    }
  }

  private func line(at offset: Int) -> Int {
    max(0, spans.partitionPoint { offset < $0.lowerBound } - 1)
  }
}
