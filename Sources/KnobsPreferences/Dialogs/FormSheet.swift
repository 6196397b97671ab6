/// A question over a window, with fields under each other, and buttons to cancel and to accept.
@MainActor
package final class FormSheet {
  /// What stands against accepting, and what is only worth knowing. They show under the fields.
  package let problem: Observable<String?> = Observable(nil)
  package let note: Observable<String?> = Observable(nil)
  package let acceptTitle: Observable<String>
  package let canAccept: Observable<Bool> = Observable(true)
  package var onAccept: Action = {}

  private let fields: Box = Box(column: [], spacing: 14)
  private let sheet: Sheet

  /// Without a `width`, it is nearly as large as the window.
  package init(title: String, accept: String, over window: Window, width: Int? = 480) {
    acceptTitle = Observable(accept)
    let (content, notes) = (Box(column: [], spacing: 12).padded(by: 18), Box(column: []))
    content.append(fields, expands: true)
    content.append(notes)
    sheet = Sheet(title: title, content: content, over: window, width: width).styled("knobs-window")
    RowNote.show(note, in: notes, as: .warning)
    RowNote.show(problem, in: notes, as: .problem)
    notes.markAsNotice()
    combine(problem, note).observe(on: notes) { notes, both in notes.accessibleName = both.first ?? both.second ?? "" }
    // The sheet holds this for as long as it is open.
    let button = Button(accept) { [self] in self.accept() }
    acceptTitle.observe(on: button) { button, title in button.setTitle(title) }
    canAccept.bind(to: button, \.isSensitive)
    sheet.ask(cancel: Button(WindowStrings.cancel) { [weak sheet] in sheet?.close() }, accept: button)
    sheet.onDestroy { [weak self] in self?.onAccept = {} }
  }

  package var isClosed: Bool { sheet.isDestroyed }
  package var window: Window { sheet }

  /// Adds a control under its title. Returns the two, which can be hidden together.
  @discardableResult
  package func add(_ control: Widget, titled title: String, expands: Bool = false) -> (all: Widget, title: BoundLabel) {
    let label = BoundLabel(title).wrapping().styled("knobs-heading")
    let field = Box(column: [label], spacing: 4)
    field.append(control, expands: expands)
    fields.append(field, expands: expands)
    if control.accessibleName.isEmpty { control.accessibleName = title }
    (control as? BoundEntry)?.onEnter { [weak self] in self?.accept() }
    return (field, label)
  }

  package func add(text: String) {
    fields.append(RowNote.label(text))
  }

  package func accept() {
    if canAccept.value { onAccept() }
  }

  package func present() { sheet.present() }
  package func close() { sheet.destroy() }
}
