import KnobsDocument

/// The controls that only the form of a file has.
extension RowControl {
  static func link(to setting: Setting, status: Derived<String>? = nil, action: @escaping @MainActor () -> Void)
    -> RowControl
  {
    let arrow = Button(icon: "go-next-symbolic", name: setting.title, action: action)
    arrow.tooltip = nil
    var control = RowControl(arrow.styled("flat", "knobs-tool"), status: status)
    control.activate = action
    control.isSmall = true
    return control
  }

  static func page(of setting: FileSetting, in environment: RowEnvironment) -> RowControl {
    let summary = environment.store.state.map { _ in
      let text = setting.summary.escaping(where: \.isControl)
      return text.count > 100 ? text.prefix(99) + "…" : text
    }
    return link(to: setting, status: summary) { environment.open(setting) }
  }

  static func adder(
    to setting: Setting, isKeyed: Bool, in environment: RowEnvironment,
    add: @escaping @MainActor (String) throws(InvalidValue) -> ConfigPath
  ) -> RowControl {
    let problem = Observable<String?>(nil)
    let entry = isKeyed ? BoundEntry(placeholder: "Name of a new key") : nil
    let perform: @MainActor () -> Void = { [weak entry] in
      environment.store.endGestures()
      do throws(InvalidValue) {
        let key = try add(entry?.boundValue ?? "")
        entry?.boundValue = ""
        problem <~ nil
        environment.reveal(key)
      } catch {
        problem <~ error.description
      }
    }
    let button = Button(isKeyed ? "Add Key" : "Add Item", action: perform).styled("flat").aligned(y: GTK_ALIGN_CENTER)
    gtk_button_set_image(button.cast(), gtk_image_new_from_icon_name("list-add-symbolic", GTK_ICON_SIZE_BUTTON))
    gtk_button_set_always_show_image(button.cast(), 1)
    button.accessibleName = "Add to \(setting.title)"
    var control = RowControl(entry ?? button)
    control.problem = problem
    guard let entry else { return control }
    entry.accessibleName = "New Key in \(setting.title)"
    entry.on("activate", perform)
    entry.on("changed") { problem <~ nil }
    gtk_entry_set_width_chars(entry.cast(), 12)
    let line = Box(row: [])
    line.append(entry.styled("knobs-quiet").aligned(y: GTK_ALIGN_CENTER), expands: true)
    line.append(button)
    control.frame = line
    return control
  }
}

extension BoundCombo {
  /// Lets a long choice be cut short where the row has no room for it.
  func narrowable() -> Self {
    let cells = gtk_cell_layout_get_cells(OpaquePointer(pointer))
    defer { g_list_free(cells) }
    Property.set(
      "ellipsize", of: cells?.pointee.data?.assumingMemoryBound(to: GObject.self),
      to: Int32(PANGO_ELLIPSIZE_END.rawValue))
    gtk_combo_box_set_popup_fixed_width(cast(), 0)
    return self
  }
}
