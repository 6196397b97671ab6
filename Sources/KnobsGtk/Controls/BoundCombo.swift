import CGLib

/// A drop-down list of choices of any `Hashable` type.
///
/// ```swift
/// let combo = BoundCombo(choices: Style.allCases) { $0.title }
/// combo.bind(to: config.appearance.style)
/// ```
public final class BoundCombo<Choice: Hashable>: Widget, ChoiceControl {
  /// The keeper of this control's binding.
  public let binder: Binder<Choice?> = Binder()

  /// What the user can pick. Replacing the choices leaves the value, and the model, as they are.
  public var choices: [Choice] {
    didSet { show(boundValue) }
  }

  private let title: @MainActor (Choice) -> String
  private var listed: [Choice] = []
  private var isRefilling: Bool = false

  /// Makes a combo with nothing picked. `title` words each choice for the user.
  public convenience init(choices: [Choice], title: @escaping @MainActor (Choice) -> String = { "\($0)" }) {
    let combo = makeWidget(gtk_combo_box_text_new)
    self.init(adopting: combo, choices: choices, title: title)
  }

  /// Wraps an existing GtkComboBoxText and replaces its items.
  public init(
    adopting pointer: UnsafeMutablePointer<GtkWidget>, choices: [Choice],
    title: @escaping @MainActor (Choice) -> String = { "\($0)" }
  ) {
    self.choices = choices
    self.title = title
    let type = gtk_combo_box_text_get_type()
    super.init(adopting: pointer.checked(as: type, standIn: gtk_combo_box_text_new))
    refill(with: choices, picking: nil)
    attach(binder)
    ignoreWheelUnlessFocused()
    on("changed") { [weak self] in
      if let self, !isRefilling { binder.edited() }
    }
  }

  /// The choice that is picked. A value that is none of the choices is listed after them.
  public var boundValue: Choice? {
    get {
      let index = isDestroyed ? -1 : Int(gtk_combo_box_get_active(cast()))
      return listed.indices.contains(index) ? listed[index] : nil
    }
    set { show(newValue) }
  }

  /// Lets a long choice be cut short where there is no room for it.
  package func narrowable() -> Self {
    let cells = gtk_cell_layout_get_cells(OpaquePointer(pointer))
    defer { g_list_free(cells) }
    let mode = Int32(PANGO_ELLIPSIZE_END.rawValue)
    Properties(of: cells?.pointee.data)[number: "ellipsize"] = mode
    gtk_combo_box_set_popup_fixed_width(cast(), 0)
    return self
  }

  private func show(_ value: Choice?) {
    guard !isDestroyed else { return }
    let wanted = choices.including(value)
    guard wanted != listed else { return gtk_combo_box_set_active(cast(), index(of: value)) }
    let isChange = value != boundValue
    refill(with: wanted, picking: value)
    if isChange { binder.edited() }
  }

  /// Emptying a combo emits "changed" several times, with nothing picked.
  private func refill(with items: [Choice], picking value: Choice?) {
    isRefilling = true
    gtk_combo_box_text_remove_all(cast())
    listed = items
    for item in items { gtk_combo_box_text_append_text(cast(), title(item).showingNUL) }
    gtk_combo_box_set_active(cast(), index(of: value))
    isRefilling = false
  }

  private func index(of value: Choice?) -> Int32 {
    value.flatMap(listed.firstIndex).map { Int32(clamping: $0) } ?? -1
  }
}
