import CGLib

/// A button that shows a keyboard shortcut and, when it is pressed, records another. A second button clears it.
///
/// Its value is spelled as in `<Control>t`, and is empty for no shortcut. While it records, Escape cancels and
/// Backspace clears.
public final class BoundShortcut: Widget, Bindable {
  /// Binds this control to a model, and suppresses echoes.
  public let binder: Binder<String> = Binder()

  private let recorder: Widget = Widget(adopting: makeWidget(gtk_button_new))
  private let label: BoundLabel = BoundLabel()
  private let clearButton: Button = Button(icon: "edit-delete-symbolic", name: ControlStrings.clearShortcut)
  private var shortcut: String = ""
  private var isRecording: Bool = false

  /// Makes a control with no shortcut.
  public init() {
    super.init(adopting: makeBox())
    setStyleClass("linked")
    recorder.addChild(label.ellipsized().aligned(x: .center))
    gtk_box_pack_start(cast(), recorder.sized(width: 150).pointer, 1, 1, 0)
    addChild(clearButton.leavingFocus())
    attach(binder)
    clearButton.onClick { [weak self] in self?.clear() }
    recorder.on("clicked") { [weak self] in self?.startRecording() }
    recorder.onKeyPress { [weak self] in self?.record($0) ?? false }
    GObjectSignal.connect(recorder.pointer, "button-press-event") { [weak self] _ in
      self?.stopRecording() ?? false
    }
    for signal in ["focus-out-event", "unmap"] {
      recorder.on(signal) { [weak self] in self?.stopRecording() }
    }
    showShortcut()
  }

  /// The shortcut. Text that names none is shown as it is.
  public var boundValue: String {
    get { shortcut }
    set {
      shortcut = newValue
      let isKnown = newValue.isEmpty || Accelerator(newValue) != nil
      binder.limitation <~ isKnown ? nil : InvalidValue.shortcut.description
      showShortcut()
      binder.edited()
    }
  }

  package override var focusTarget: UnsafeMutablePointer<GtkWidget> { recorder.pointer }

  /// A shortcut as the user reads it.
  package static func label(for shortcut: String) -> String {
    Accelerator(shortcut)?.label ?? shortcut
  }

  private func clear() {
    // The button is about to be greyed out, and the keyboard must not be left on it.
    if clearButton.containsFocus { focus() }
    boundValue = ""
  }

  private func startRecording() {
    guard !isRecording else { return }
    isRecording = true
    focus()
    // With the grab, keys come here before the window's own shortcuts, and so does a click anywhere.
    gtk_grab_add(recorder.pointer)
    showShortcut()
  }

  /// Returns whether it was recording.
  @discardableResult
  private func stopRecording() -> Bool {
    guard isRecording else { return false }
    isRecording = false
    gtk_grab_remove(recorder.pointer)
    showShortcut()
    return true
  }

  private func record(_ press: KeyPress) -> Bool {
    guard isRecording else { return false }
    guard !press.isModifier else { return true }
    let keys = Accelerator(press)
    switch press.symbol {
    case GDK_KEY_Escape where keys.isBare:
      stopRecording()
    case GDK_KEY_Tab where keys.isBare, GDK_KEY_ISO_Left_Tab where keys.isBare:
      stopRecording()
      return false
    case GDK_KEY_BackSpace where keys.isBare:
      stopRecording()
      clear()
    case _ where keys.isForTyping:
      label.text = ControlStrings.needsModifier
    default:
      stopRecording()
      if keys != Accelerator(shortcut) { boundValue = keys.text }
    }
    return true
  }

  private func showShortcut() {
    let resting = shortcut.isEmpty ? ControlStrings.noShortcut : Self.label(for: shortcut)
    label.text = isRecording ? ControlStrings.pressShortcut : resting
    label.setStyleClass("dim-label", shortcut.isEmpty && !isRecording)
    recorder.setStyleClass("suggested-action", isRecording)
    recorder.tooltip = isRecording ? ControlStrings.recordingHelp : nil
    clearButton.isSensitive = !shortcut.isEmpty
  }
}
