import KnobsGLib

/// What Knobs' own windows need of a text field besides its binding.
extension BoundEntry {
  package func setPlaceholder(_ text: String) {
    if !isDestroyed { gtk_entry_set_placeholder_text(cast(), text.showingNUL) }
  }

  /// Sets how many characters wide the field would like to be. It gives way down to 12.
  @discardableResult
  package func sized(characters: Int) -> Self {
    gtk_entry_set_width_chars(cast(), Int32(min(characters, 12)))
    gtk_entry_set_max_width_chars(cast(), Int32(clamping: characters))
    return self
  }

  /// Shows dots for the text, and an icon that reveals it.
  package func concealed() -> Self {
    gtk_entry_set_input_purpose(cast(), GTK_INPUT_PURPOSE_PASSWORD)
    setRevealed(false)
    on("icon-press") { [weak self] in
      if let self { setRevealed(gtk_entry_get_visibility(cast()) == 0) }
    }
    return self
  }

  /// Calls `action` when the user presses Enter.
  package func onEnter(_ action: @escaping Action) {
    on("activate", action)
  }

  package func onChange(_ action: @escaping Action) {
    on("changed", action)
  }

  private func setRevealed(_ isRevealed: Bool) {
    let icon = isRevealed ? "view-conceal-symbolic" : "view-reveal-symbolic"
    let hint = isRevealed ? ControlStrings.hidePassword : ControlStrings.showPassword
    gtk_entry_set_visibility(cast(), isRevealed.gboolean)
    gtk_entry_set_icon_from_icon_name(cast(), GTK_ENTRY_ICON_SECONDARY, icon)
    gtk_entry_set_icon_tooltip_text(cast(), GTK_ENTRY_ICON_SECONDARY, hint)
  }
}
