import KnobsGLib

/// The button that moves a row up or down.
///
/// It is greyed out at the end of the list, but not while it has the keyboard: one more press must do nothing.
@MainActor
final class MoveButton {
  let isUp: Bool
  private weak var button: Button?
  private let isOffered: Derived<Bool>

  init(_ button: Button, isUp: Bool, isOffered: Derived<Bool>) {
    self.button = button
    self.isUp = isUp
    self.isOffered = isOffered
    isOffered.observe(on: button) { button, isOffered in
      button.isSensitive = isOffered || button.containsFocus
      button.setStyleClass("knobs-off", !isOffered && button.isSensitive)
    }
    let delay = OneShotTimer()
    button.onFocusLoss { [weak button] in
      delay.schedule(milliseconds: 0) {
        guard let button, !button.containsFocus else { return }
        button.isSensitive = isOffered.value
        button.setStyleClass("knobs-off", false)
      }
    }
  }

  func focus() {
    guard let button else { return }
    button.isSensitive = true
    button.setStyleClass("knobs-off", !isOffered.value)
    button.focus()
  }
}
