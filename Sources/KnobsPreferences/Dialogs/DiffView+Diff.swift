import KnobsDocument

extension DiffView {
  private static let lineLimit: Int = 5000
  private static let tints: [Unicode.Scalar: ThemeColor] = ["+": .good, "-": .bad, "@": .accent]

  /// Shows a unified diff without its two lines of file names, or `fallback` if it is empty.
  func show(diff: String, fallback: String) {
    clear()
    if diff.isEmpty { append(line: fallback) } else { append(diff: diff) }
  }

  /// Adds one, as far as that is worth showing.
  package func append(diff: String, titled title: String? = nil) {
    if let title { append(line: title.escapingControls(), tint: .accent) }
    let lines = diff.split { $0 == "\n" || $0 == "\r\n" }.dropFirst(2)
    for line in lines.prefix(Self.lineLimit) {
      let shown = String(line.prefix(2000)).escapingControls(except: "\t")
      append(line: shown, tint: line.unicodeScalars.first.flatMap { Self.tints[$0] })
    }
    let rest = lines.count - Self.lineLimit
    if rest > 0 { append(line: WindowStrings.moreLines(rest), tint: .accent) }
  }

  /// Adds all the changed lines of a diff, however many and however long, under a heading.
  package func append(whole diff: String, titled title: String) {
    append(line: title.escapingControls(), tint: .accent)
    for line in diff.lines.dropFirst(2) where line.utf8.first?.isOne(of: "+-") == true {
      append(line: line.escapingControls(except: "\t"), tint: line.unicodeScalars.first.flatMap { Self.tints[$0] })
    }
  }
}
