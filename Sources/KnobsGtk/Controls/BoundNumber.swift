import KnobsGLib

/// A number field with buttons to step it. Up, Down, Page Up and Page Down step it too.
///
/// It is built on an entry, because a GtkSpinButton turns `abc` into 0, clamps, rounds and holds only a `Double`.
///
/// ```swift
/// BoundNumber(in: 1...65535) <-> config.server.port
/// ```
public final class BoundNumber<Number: Comparable & Sendable>: Widget, Bindable {
  /// Binds this control to a model, and suppresses echoes.
  public let binder: Binder<Number> = Binder(commitsEachEdit: false)

  private let range: ClosedRange<Number>
  private let conversion: Conversion<Number, String>
  private let advance: (Number, _ isUp: Bool) -> Number
  /// Nil where the adopted widget is itself the entry.
  private let ownEntry: Widget?
  private var arrows: SpinButtonArrows?
  private var content: EntryTextBinding?
  private var buttons: [(isUp: Bool, button: Button)] = []
  private var value: Number
  private var isSettingText: Bool = false

  private init(
    adopting adopted: UnsafeMutablePointer<GtkWidget>?, range: ClosedRange<Number>, zero: Number,
    conversion: Conversion<Number, String>,
    advance: @escaping (Number, Bool) -> Number
  ) {
    self.range = range
    self.conversion = conversion
    self.advance = advance
    value = min(max(zero, range.lowerBound), range.upperBound)
    ownEntry = adopted == nil ? Widget(adopting: makeWidget(gtk_entry_new)) : nil
    super.init(adopting: adopted?.checked(as: gtk_entry_get_type(), standIn: gtk_entry_new) ?? makeBox())
    if ownEntry != nil { addParts() }
    if pointer.isOfType(gtk_spin_button_get_type()) {
      arrows = SpinButtonArrows(of: self) { [weak self] in self?.step(isUp: $0, times: 1) }
    }
    gtk_entry_set_input_purpose(entry.cast(), GTK_INPUT_PURPOSE_NUMBER)
    attach(binder)
    content = EntryTextBinding(of: entry, binder: binder) { [weak self] in self?.textDidChange() }
    entry.on("activate") { [weak self] in self?.tidy() }
    entry.on("focus-out-event", after: true) { [weak self] in self?.tidy() }
    entry.onKeyPress { [weak self] in self?.step(for: $0.symbol) ?? false }
    showValue()
  }

  /// Makes a field for whole numbers in `range`, or wraps a GtkEntry or a GtkSpinButton, whose own range is ignored.
  public convenience init(
    adopting pointer: UnsafeMutablePointer<GtkWidget>? = nil, in range: ClosedRange<Number> = .min ... .max,
    step: Number = 1
  ) where Number: FixedWidthInteger {
    self.init(adopting: pointer, range: range, zero: 0, conversion: .integer(in: range)) { number, isUp in
      let advance = isUp ? number.addingReportingOverflow : number.subtractingReportingOverflow
      let (result, overflows) = advance(step)
      guard overflows else { return result }
      return isUp ? .max : .min
    }
  }

  /// The same for finite numbers, which are shown with the locale's decimal separator.
  public convenience init(
    adopting pointer: UnsafeMutablePointer<GtkWidget>? = nil, in range: ClosedRange<Double> = -.infinity ... .infinity,
    step: Double = 1
  ) where Number == Double {
    GtkRuntime.require()
    let digits = Conversion.decimal(in: range, separator: Environment.decimalSeparator)
    self.init(adopting: pointer, range: range, zero: 0, conversion: digits) { number, isUp in
      let start = number.isFinite ? number : 0
      let sum = isUp ? start + step : start - step
      guard sum.isFinite else { return number }
      guard abs(sum) < 1e5, abs(step) > 1e-9 else { return sum }
      // 0.1 + 0.2 is 0.3 to the user, and adding 0 takes the sign off -0.
      return (sum * 1e10).rounded() / 1e10 + 0
    }
  }

  /// The last valid number in the field.
  public var boundValue: Number {
    get { value }
    set {
      value = newValue
      showValue()
      binder.edited()
    }
  }

  /// Whether the field is empty, for want of a value. Text that the user is typing stays.
  package var isBlank: Bool = false {
    didSet {
      guard isBlank != oldValue, problem.value == nil else { return }
      if isBlank || text.isEmpty { showValue() }
    }
  }

  /// Sets what the field says while it is blank.
  package func setPlaceholder(_ text: String) {
    gtk_entry_set_placeholder_text(entry.cast(), text)
  }

  /// Set where the value may be text that only looks like a number, so that dropping the zeros would change it.
  package var refusesLeadingZeros: Bool = false

  /// What the field holds, be it a number or not. Setting it is an edit like a user's.
  package var text: String {
    get { content?.text ?? "" }
    set { content?.text = newValue }
  }

  package override var focusTarget: UnsafeMutablePointer<GtkWidget> { entry.pointer }

  private var entry: Widget { ownEntry ?? self }

  private func addParts() {
    setStyleClass("linked")
    gtk_entry_set_alignment(entry.cast(), 1)
    gtk_box_pack_start(cast(), entry.pointer, 1, 1, 0)
    addButton(icon: "list-remove-symbolic", name: ControlStrings.decrease, isUp: false)
    addButton(icon: "list-add-symbolic", name: ControlStrings.increase, isUp: true)
  }

  private func addButton(icon: String, name: String, isUp: Bool) {
    let button = Button(icon: icon, name: name)
    button.onClick { [weak self] in self?.step(isUp: isUp, times: 1) }
    button.tooltip = nil
    gtk_widget_set_can_focus(button.pointer, 0)
    gtk_box_pack_start(cast(), button.pointer, 0, 1, 0)
    buttons.append((isUp, button))
  }

  private func textDidChange() {
    guard !isSettingText else { return }
    do {
      let hasLeadingZero = text.hasPrefix("0") && text.dropFirst().first?.isNumber == true
      if hasLeadingZero, refusesLeadingZeros {
        throw InvalidValue(ControlStrings.leadingZeros)
      }
      value = try conversion.parse(text)
      enableButtons()
      binder.edited()
    } catch {
      binder.refuse(String(describing: error))
      // The rollback is not shown, so as to leave the text as typed. Steps must start from it all the same.
      value = binder.modelValue ?? value
      enableButtons()
    }
  }

  private func step(for key: Int32) -> Bool {
    switch key {
    case GDK_KEY_Up, GDK_KEY_KP_Up: step(isUp: true, times: 1)
    case GDK_KEY_Down, GDK_KEY_KP_Down: step(isUp: false, times: 1)
    case GDK_KEY_Page_Up: step(isUp: true, times: 10)
    case GDK_KEY_Page_Down: step(isUp: false, times: 10)
    default: return false
    }
    return true
  }

  private func step(isUp: Bool, times: Int) {
    binder.resetToModel()
    let wasBlank = isBlank
    let next = (0..<times).reduce(value) { number, _ in advance(number, isUp) }
    let clamped = min(max(next, range.lowerBound), range.upperBound)
    guard clamped != value || isBlank else { return }
    isBlank = false
    boundValue = clamped
    binder.committed()
    if problem.value != nil { isBlank = wasBlank }
  }

  /// Turns `007` into `7` once the user is done.
  private func tidy() {
    if problem.value == nil { showValue() }
  }

  private func showValue() {
    guard !isDestroyed else { return }
    let text = isBlank ? "" : conversion.format(value)
    if ownEntry != nil { gtk_entry_set_width_chars(entry.cast(), Int32(min(max(text.count + 1, 6), 24))) }
    isSettingText = true
    content?.text = text
    isSettingText = false
    enableButtons()
  }

  private func enableButtons() {
    if !isDestroyed { arrows?.enable(down: value != range.lowerBound, up: value != range.upperBound) }
    for (isUp, button) in buttons {
      button.isSensitive = value != (isUp ? range.upperBound : range.lowerBound)
    }
  }
}
