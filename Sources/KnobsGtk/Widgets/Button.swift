/// A push button.
public final class Button: Widget {
  /// Makes a button that calls `action` when it is pressed.
  public init(_ title: String, action: @escaping @MainActor () -> Void) {
    super.init(adopting: makeWidget { gtk_button_new_with_label(title.showingNUL) })
    onClick(action)
  }

  /// Makes a button with an icon, which has `name` as its tooltip and its accessible name.
  package init(icon: String, name: String, action: @escaping Action = {}) {
    super.init(adopting: makeWidget(gtk_button_new))
    showIcon(icon, name: name)
    onClick(action)
  }

  package func onClick(_ action: @escaping Action) {
    on("clicked", action)
  }

  package func setTitle(_ title: String) {
    if !isDestroyed { gtk_button_set_label(cast(), title.showingNUL) }
  }

  package func setIcon(_ icon: String, name: String) {
    if !isDestroyed { showIcon(icon, name: name) }
  }

  /// Puts an icon before the title, or after it.
  package func withIcon(_ icon: String, isTrailing: Bool = false) -> Self {
    gtk_button_set_image(cast(), gtk_image_new_from_icon_name(icon, GTK_ICON_SIZE_BUTTON))
    gtk_button_set_always_show_image(cast(), 1)
    if isTrailing { gtk_button_set_image_position(cast(), GTK_POS_RIGHT) }
    return self
  }

  /// Makes the button run an action of its window, and be greyed out while that is disabled.
  package func activating(_ action: String) -> Self {
    gtk_actionable_set_action_name(OpaquePointer(pointer), "win." + action)
    return self
  }

  /// Shows the button only while `isShown`, but keeps its room, so that nothing beside it moves.
  package func keepRoom(shownWhile isShown: Derived<Bool>) {
    isShown.observe(on: self) { button, isShown in
      button.isSensitive = isShown
      button.showOnlyIfSensitive()
    }
    // GTK forgets that a child is hidden when it gets a parent.
    on("parent-set") { [weak self] in self?.showOnlyIfSensitive() }
  }

  private func showOnlyIfSensitive() {
    if !isDestroyed { gtk_widget_set_child_visible(pointer, isSensitive.gboolean) }
  }
}

extension BoundCheck {
  /// Makes a button with an icon, which stays pressed while its value is true.
  package convenience init(icon: String, name: String) {
    self.init(adopting: makeWidget(gtk_toggle_button_new))
    showIcon(icon, name: name)
  }

  /// The same with a short title. `name` says more, as its tooltip and its accessible name.
  package convenience init(pressable title: String, name: String) {
    self.init(adopting: makeWidget { gtk_toggle_button_new_with_label(title) })
    tooltip = name
    accessibleName = name
  }
}

extension Widget {
  /// For a button without a title. `gtk_button_set_image` would put two containers around the icon, anew each time.
  func showIcon(_ icon: String, name: String) {
    if let image = gtk_bin_get_child(cast()) {
      gtk_image_set_from_icon_name(image.cast(), icon, GTK_ICON_SIZE_BUTTON)
    } else {
      gtk_container_add(cast(), makeWidget { gtk_image_new_from_icon_name(icon, GTK_ICON_SIZE_BUTTON) })
      setStyleClass("image-button")
    }
    tooltip = name
    accessibleName = name
  }
}
