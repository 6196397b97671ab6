import CGLib

extension Widget {
  /// Whether this widget, or one inside it, is the one that its window sends keys to.
  package var containsFocus: Bool { focusInside != nil }

  /// Whether keys go to a text field inside this widget.
  package var isTypedInto: Bool {
    guard let focus = focusInside else { return false }
    return [gtk_entry_get_type(), gtk_text_view_get_type()].contains(where: focus.isOfType)
  }

  /// Returning true from `handler` keeps the key from GTK. With `after`, it gets only what nothing else wanted.
  package func onKeyPress(after: Bool = false, _ handler: @escaping @MainActor (KeyPress) -> Bool) {
    GObjectSignal.connect(pointer, "key-press-event", after: after) { emission in
      guard let event = emission.pointer(at: 0, to: GdkEvent.self) else { return false }
      return handler(KeyPress(event: event))
    }
  }

  /// Lets typing go on at the end of the field that has the keyboard, which on getting it has selected all its text.
  package func continueTyping() {
    guard let focus = focusInside, focus.isOfType(gtk_entry_get_type()) else { return }
    gtk_editable_set_position(OpaquePointer(focus), -1)
  }

  /// Has a click into its text field select all of the text, as Tab does, whenever `condition` holds.
  package func selectsAllOnClick(if condition: @escaping @MainActor () -> Bool) {
    let field = focusTarget
    guard field.isOfType(gtk_entry_get_type()) else { return }
    GObjectSignal.connect(field, "button-release-event") { _ in
      // The field places its cursor before this, and a drag has made a selection of its own.
      if condition(), gtk_editable_get_selection_bounds(OpaquePointer(field), nil, nil) == 0 {
        gtk_editable_select_region(OpaquePointer(field), 0, -1)
      }
      return false
    }
  }

  /// Calls `action` when the keyboard goes from this widget to another, or to another window.
  package func onFocusLoss(_ action: @escaping Action) {
    on("focus-out-event", action)
  }

  /// Lets a click leave the keyboard where it is.
  package func leavingFocus() -> Self {
    gtk_widget_set_focus_on_click(pointer, 0)
    return self
  }

  /// The window that this widget is in.
  var toplevel: UnsafeMutablePointer<GtkWindow>? {
    guard let top = gtk_widget_get_toplevel(pointer) else { return nil }
    return gtk_widget_is_toplevel(top) != 0 ? top.cast() : nil
  }

  private var focusInside: UnsafeMutablePointer<GtkWidget>? {
    guard let focus = toplevel.flatMap(gtk_window_get_focus) else { return nil }
    let isInside = focus == pointer || gtk_widget_is_ancestor(focus, pointer) != 0
    return isInside ? focus : nil
  }
}
