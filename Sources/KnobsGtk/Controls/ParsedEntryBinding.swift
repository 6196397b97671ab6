/// A value that is typed into a GtkEntry. Text that is no such value is refused, and stays as it was typed.
@MainActor
final class ParsedEntryBinding<Value: Equatable> {
  let binder: Binder<Value> = Binder(commitsEachEdit: false)

  private let conversion: Conversion<Value, String>
  private var content: EntryTextBinding?
  private var lastValid: Value
  private var isShowing: Bool = false

  init(_ value: Value, in entry: Widget, through conversion: Conversion<Value, String>) {
    self.conversion = conversion
    lastValid = value
    content = EntryTextBinding(of: entry, binder: binder) { [weak self] in self?.textDidChange() }
    entry.on("activate") { [weak self] in self?.tidy() }
    entry.on("focus-out-event", after: true) { [weak self] in self?.tidy() }
    show()
  }

  var value: Value {
    get { lastValid }
    set {
      lastValid = newValue
      show()
      binder.edited()
    }
  }

  /// Setting it is like typing it and pressing Enter.
  var text: String {
    get { content?.text ?? "" }
    set {
      content?.text = newValue
      binder.committed()
    }
  }

  private func textDidChange() {
    guard !isShowing else { return }
    do {
      lastValid = try conversion.parse(text)
      binder.edited()
    } catch {
      binder.refuse(String(describing: error))
      lastValid = binder.modelValue ?? lastValid
    }
  }

  /// Turns `90s` into `1m30s` once the user is done.
  private func tidy() {
    if binder.currentProblem.value == nil { show() }
  }

  private func show() {
    isShowing = true
    content?.text = conversion.format(lastValid)
    isShowing = false
  }
}
