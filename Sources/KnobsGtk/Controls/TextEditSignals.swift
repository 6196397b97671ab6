import Dispatch
import KnobsGLib

/// Turns the signals of a text widget into one report for each thing that the user did.
@MainActor
final class TextEditSignals {

  private var isHandlingKey: Bool = false
  private var hasPreedit: Bool = false
  private var hasUnreportedChange: Bool = false
  private let report: Action

  /// Reports commits, cancellation and composing to `binder`, and changes to `report`.
  init<Value>(of widget: Widget, binder: Binder<Value>, report: @escaping Action) {
    self.report = report
    // Typing over a selection changes the text twice, first to a state that the user never meant.
    widget.onKeyPress { [weak self, weak binder] key in
      if key.isEscape, let binder, binder.isEditing, !binder.isComposing {
        binder.cancelled()
        return true
      }
      self?.isHandlingKey = true
      return false
    }
    widget.on("event-after") { [weak self] in self?.finishKey() }
    widget.on("focus-out-event", after: true) { [weak self, weak binder] in
      self?.finishKey()
      binder?.isComposing = false
      binder?.committed()
    }
    GObjectSignal.connect(widget.pointer, "preedit-changed") { [weak self, weak binder] emission in
      let preedit = String(borrowing: emission.pointer(at: 0, to: CChar.self))
      self?.hasPreedit = !preedit.isEmpty
      if !preedit.isEmpty { binder?.isComposing = true }
      // The composed text may be yet to come, and GTK's layout is stale inside this signal: the end has to wait.
      DispatchQueue.main.async {
        if self?.hasPreedit == false { binder?.isComposing = false }
      }
      return false
    }
  }

  func textDidChange() {
    hasUnreportedChange = true
    if !isHandlingKey { finishKey() }
  }

  /// Sets the widget's text. The change is reported before this returns, while the binder can still tell whose it is.
  func setText(_ body: () -> Void) {
    let wasHandlingKey = isHandlingKey
    isHandlingKey = true
    body()
    finishKey()
    isHandlingKey = wasHandlingKey
  }

  func finishKey() {
    isHandlingKey = false
    guard hasUnreportedChange else { return }
    hasUnreportedChange = false
    report()
  }
}
