import KnobsDocument

/// The controls for text that are more than a plain entry.
extension RowControl {
  static func entry(for setting: Setting, width: Int32) -> BoundEntry {
    let entry = BoundEntry(placeholder: setting.isOptional ? "Not set" : "")
    if setting is FileSetting {
      setting.value.observe(on: entry) { entry, value in
        if !entry.isDestroyed { gtk_entry_set_placeholder_text(entry.cast(), value == nil ? "Not set" : "") }
      }
    }
    gtk_entry_set_width_chars(entry.cast(), min(width, 12))
    gtk_entry_set_max_width_chars(entry.cast(), width)
    return entry
  }

  static func password(for setting: Setting) -> RowControl {
    let entry = entry(for: setting, width: 20)
    gtk_entry_set_input_purpose(entry.cast(), GTK_INPUT_PURPOSE_PASSWORD)
    let isRevealed = Observable(false)
    isRevealed.observe(on: entry) { entry, isRevealed in
      gtk_entry_set_visibility(entry.cast(), isRevealed.gboolean)
      let icon = isRevealed ? "view-conceal-symbolic" : "view-reveal-symbolic"
      gtk_entry_set_icon_from_icon_name(entry.cast(), GTK_ENTRY_ICON_SECONDARY, icon)
      gtk_entry_set_icon_tooltip_text(entry.cast(), GTK_ENTRY_ICON_SECONDARY, isRevealed ? "Hide" : "Show")
    }
    entry.on("icon-press") { isRevealed.value.toggle() }
    return RowControl(entry, setting, .text(isOptional: setting.isOptional))
  }

  static func multiline(for setting: Setting) -> RowControl {
    let view = BoundTextView()
    var control = RowControl(view, setting, .text(isOptional: setting.isOptional))
    control.frame = Widget(adopting: makeWidget { gtk_scrolled_window_new(nil, nil) }).styled("knobs-text")
    gtk_scrolled_window_set_policy(control.frame.cast(), GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC)
    gtk_scrolled_window_set_min_content_height(control.frame.cast(), 96)
    control.frame.addChild(view)
    control.isWide = true
    return control
  }

  static func color(for setting: Setting) -> RowControl {
    // Another program may know colours that GTK does not.
    let typed = Conversion<ConfigValue?, String>.text(isOptional: setting.isOptional).checked {
      [isOwn = !(setting is FileSetting)] value in
      isOwn && BoundColor.color(value.plainText) == nil ? "Enter a colour such as #3584e4" : nil
    }
    var control = RowControl(entry(for: setting, width: 10), setting, typed)
    let button = RowControl(BoundColor(), setting, .text(isOptional: false)).widget
    button.accessibleName = "Choose \(setting.title)"
    control.frame = Box(row: [control.widget, button], spacing: 0).styled("linked")
    return control
  }
}
