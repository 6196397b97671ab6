import KnobsGLib

/// The lines of a text view. It replaces only those that differ, and a long run of them a piece at a time.
@MainActor
final class LineBuffer {
  /// So many bytes are put in without a pause for the window.
  private static let pieceSize: Int = 16 << 10

  /// Called after each piece.
  var didChange: Action = {}

  private let buffer: UnsafeMutablePointer<GtkTextBuffer>?
  private let timer: OneShotTimer = OneShotTimer()
  private var shown: [String] = []

  init(of view: CodeView) {
    buffer = view.buffer
    view.onDestroy { [timer] in timer.cancel() }
  }

  var count: Int { shown.count }

  var cursorLine: Int {
    var cursor = GtkTextIter()
    gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer))
    return Int(gtk_text_iter_get_line(&cursor))
  }

  func show(_ lines: [String]) {
    timer.cancel()
    let head = zip(shown, lines).prefix { $0.utf8.elementsEqual($1.utf8) }.count
    let ends = zip(shown[head...].reversed(), lines[head...].reversed())
    let tail = ends.prefix { $0.utf8.elementsEqual($1.utf8) }.count
    var (start, end) = (position(ofLine: head), position(ofLine: shown.count - tail))
    gtk_text_buffer_delete(buffer, &start, &end)
    shown.removeSubrange(head..<shown.count - tail)
    insert(lines[head..<lines.count - tail])
  }

  func position(ofLine line: Int) -> GtkTextIter {
    var position = GtkTextIter()
    gtk_text_buffer_get_iter_at_line(buffer, &position, Int32(clamping: line))
    return position
  }

  /// The indexes of the slice are the lines' places.
  private func insert(_ lines: ArraySlice<String>) {
    var rest = lines
    var text = ""
    while text.utf8.count < Self.pieceSize, let line = rest.popFirst() { text += line + "\n" }
    var place = position(ofLine: lines.startIndex)
    // It would be pushed along to the end of what is put in.
    let isCursorThere = cursorLine == lines.startIndex && !lines.isEmpty
    gtk_text_buffer_insert(buffer, &place, text, -1)
    if isCursorThere {
      var start = position(ofLine: lines.startIndex)
      gtk_text_buffer_place_cursor(buffer, &start)
    }
    shown.insert(contentsOf: lines[..<rest.startIndex], at: lines.startIndex)
    didChange()
    guard !rest.isEmpty else { return }
    timer.schedule(milliseconds: 4) { [weak self] in self?.insert(rest) }
  }
}
