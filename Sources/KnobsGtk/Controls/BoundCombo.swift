import CGLib
import Dispatch

/// A drop-down list of choices of any `Hashable` type. One of more than 20 choices opens with a search field.
///
/// ```swift
/// let combo = BoundCombo(choices: Style.allCases) { $0.title }
/// combo.bind(to: config.appearance.style)
/// ```
public final class BoundCombo<Choice: Hashable>: Widget, ChoiceBindable {
  /// Binds this control to a model, and suppresses echoes.
  public var binder: Binder<Choice?> { field?.binder ?? pickBinder }

  /// What the user can pick. Replacing the choices leaves the value, the model and an open menu as they are.
  public var choices: [Choice] {
    didSet {
      owesRefill = true
      refillIfOwed()
    }
  }

  private let pickBinder: Binder<Choice?> = Binder()
  private let title: @MainActor (Choice) -> String
  private var listed: [Choice] = []
  private var isRefilling: Bool = false
  private var owesRefill: Bool = false

  /// The entry of a combo that takes any text, and what it holds.
  private var entry: Widget?
  private var field: ParsedEntryBinding<Choice?>?

  /// Makes a combo with nothing picked. `title` words each choice for the user.
  public convenience init(choices: [Choice], title: @escaping @MainActor (Choice) -> String = { "\($0)" }) {
    let combo = makeWidget(gtk_combo_box_text_new)
    self.init(adopting: combo, choices: choices, title: title)
  }

  /// Makes a combo that, with `takesText`, is also a text field: its value is what was picked or typed.
  public convenience init(choices: [String], takesText: Bool) where Choice == String {
    let combo = makeWidget(takesText ? gtk_combo_box_text_new_with_entry : gtk_combo_box_text_new)
    let text = Conversion<String?, String>(format: { $0 ?? "" }, parse: { $0 })
    self.init(combo, choices: choices, title: { $0 }, typedThrough: takesText ? text : nil)
  }

  /// Wraps an existing GtkComboBoxText and replaces its items.
  public convenience init(
    adopting pointer: UnsafeMutablePointer<GtkWidget>, choices: [Choice],
    title: @escaping @MainActor (Choice) -> String = { "\($0)" }
  ) {
    let combo = pointer.checked(as: gtk_combo_box_text_get_type(), standIn: gtk_combo_box_text_new)
    self.init(combo, choices: choices, title: title, typedThrough: nil)
  }

  private init(
    _ combo: UnsafeMutablePointer<GtkWidget>, choices: [Choice], title: @escaping @MainActor (Choice) -> String,
    typedThrough conversion: Conversion<Choice?, String>?
  ) {
    self.choices = choices
    self.title = title
    super.init(adopting: combo)
    if let conversion, let child = gtk_bin_get_child(cast()) {
      let entry = Widget(adopting: child)
      self.entry = entry
      field = ParsedEntryBinding(nil, in: entry, through: conversion)
    }
    refill(with: items(around: nil), picking: nil)
    attach(binder)
    ignoreWheelUnlessFocused()
    on("changed") { [weak self] in self?.pickDidChange() }
    on("notify::popup-shown") { [weak self] in
      // The menu closes before its pick is reported.
      DispatchQueue.main.async { self?.refillIfOwed() }
    }
    ComboPopup.intercept(of: self) { [weak self] in self?.searchIfLong() ?? false }
  }

  /// The choice that is picked. A value that is none of the choices is listed after them.
  public var boundValue: Choice? {
    get {
      if let field { return field.value }
      return pickedIndex.map { listed[$0] }
    }
    set {
      if let field { field.value = newValue } else { show(newValue) }
    }
  }

  package override var focusTarget: UnsafeMutablePointer<GtkWidget> { entry?.pointer ?? pointer }

  /// Lets a long choice be cut short where there is no room for it.
  package func narrowable() -> Self {
    let cells = gtk_cell_layout_get_cells(OpaquePointer(pointer))
    defer { g_list_free(cells) }
    let mode = Int32(PANGO_ELLIPSIZE_END.rawValue)
    GObjectProperties(of: cells?.pointee.data)[number: "ellipsize"] = mode
    gtk_combo_box_set_popup_fixed_width(cast(), 0)
    return self
  }

  /// Sets how many characters wide the field of a combo that takes text is, and what it says while it is empty.
  package func withField(characters: Int, placeholder: String) -> Self {
    guard let entry else { return self }
    gtk_entry_set_width_chars(entry.cast(), Int32(min(characters, 8)))
    gtk_entry_set_max_width_chars(entry.cast(), Int32(clamping: characters))
    gtk_entry_set_placeholder_text(entry.cast(), placeholder)
    return self
  }

  /// Gives the field the name of the whole, since that is what has the focus.
  package func nameField() {
    entry?.accessibleName = accessibleName
  }

  private var pickedIndex: Int? {
    let index = isDestroyed ? -1 : Int(gtk_combo_box_get_active(cast()))
    return listed.indices.contains(index) ? index : nil
  }

  private func pickDidChange() {
    guard !isRefilling else { return }
    guard field != nil else {
      binder.edited()
      if isSliced { show(boundValue) }
      return
    }
    // GTK has put the pick into the entry, which reported that as typing.
    if pickedIndex != nil { binder.committed() }
  }

  private func searchIfLong() -> Bool {
    guard listed.count > ComboLimits.searched else { return false }
    let offered = field == nil ? choices.including(boundValue) : choices
    let titles = offered.map { title($0).showingNUL }
    let selected = boundValue.flatMap(offered.firstIndex)
    focus()
    let isPresented = ChoiceSearchPopover.present(titles, selected: selected, at: self) { [weak self] index in
      self?.boundValue = offered[index]
      self?.binder.committed()
    }
    // GTK's menu opens instead, and must have them all.
    if !isPresented, listed != offered { refill(with: offered, picking: field == nil ? boundValue : nil) }
    return isPresented
  }

  /// Refilling an open menu would put its highlight on the first item, for Enter to pick.
  private func refillIfOwed() {
    guard owesRefill, !isDestroyed, !GObjectProperties(of: pointer)[flag: "popup-shown"] else { return }
    owesRefill = false
    show(boundValue)
  }

  private func show(_ value: Choice?) {
    guard !isDestroyed else { return }
    guard field == nil else { return refill(with: items(around: nil), picking: nil) }
    let wanted = owesRefill ? listed.including(value) : items(around: value)
    guard wanted != listed else { return gtk_combo_box_set_active(cast(), index(of: value)) }
    let isChange = value != boundValue
    refill(with: wanted, picking: value)
    if isChange { binder.edited() }
  }

  private var isSliced: Bool { choices.count > ComboLimits.sliced }

  /// GTK makes a widget for each item. Of a long list, which is searched, it gets those that arrow keys can reach next.
  private func items(around value: Choice?) -> [Choice] {
    let all = choices.including(value)
    guard isSliced else { return all }
    let reach = ComboLimits.searched + 1
    let index = value.flatMap(all.firstIndex) ?? 0
    return Array(all[max(0, index - reach)..<min(all.count, index + reach)])
  }

  /// Emptying a combo emits "changed" several times, with nothing picked.
  private func refill(with items: [Choice], picking value: Choice?) {
    isRefilling = true
    // GTK would switch off the button of an empty combo, and so take the keyboard from it.
    let sensitivity = gtk_combo_box_get_button_sensitivity(cast())
    if sensitivity == GTK_SENSITIVITY_AUTO { gtk_combo_box_set_button_sensitivity(cast(), GTK_SENSITIVITY_ON) }
    defer { gtk_combo_box_set_button_sensitivity(cast(), sensitivity) }
    gtk_combo_box_text_remove_all(cast())
    listed = items
    for item in items {
      gtk_combo_box_text_append_text(cast(), title(item).showingNUL)
    }
    gtk_combo_box_set_active(cast(), index(of: value))
    isRefilling = false
  }

  private func index(of value: Choice?) -> Int32 {
    value.flatMap(listed.firstIndex).map { Int32(clamping: $0) } ?? -1
  }
}

/// Past how many choices a combo is searched, and past how many GTK gets only a slice of them.
private enum ComboLimits {
  static let searched: Int = 20
  static let sliced: Int = 200
}
