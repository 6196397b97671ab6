import KnobsDocument

extension DiffView {
  private static let lineLimit: Int = 5000
  private static let tints: [Unicode.Scalar: ThemeColor] = ["+": .good, "-": .bad, "@": .accent]

  /// Shows a unified diff without its two lines of file names, or `fallback` if it is empty.
  func show(diff: String, fallback: String) {
    clear()
    guard !diff.isEmpty else { return append(line: fallback) }
    let lines = diff.split { $0 == "\n" || $0 == "\r\n" }.dropFirst(2)
    for line in lines.prefix(Self.lineLimit) {
      let shown = String(line.prefix(2000)).escapingControls(except: "\t")
      append(line: shown, tint: line.unicodeScalars.first.flatMap { Self.tints[$0] })
    }
    let rest = lines.count - Self.lineLimit
    if rest > 0 { append(line: WindowStrings.moreLines(rest), tint: .accent) }
  }
}
