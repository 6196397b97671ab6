import CGLib

extension Widget {
  /// What every bound control needs: its binding ends with the widget, and it looks wrong while it has a problem.
  func attach<Value>(_ binder: Binder<Value>) {
    onDestroy { binder.destroyed() }
    binder.currentProblem.subscribe(self) { widget, problem, _ in
      guard !widget.isDestroyed else { return }
      let context = gtk_widget_get_style_context(widget.focusTarget)
      (problem == nil ? gtk_style_context_remove_class : gtk_style_context_add_class)(context, "error")
    }
  }

  /// Lets the wheel scroll the page instead of changing a control that the user has not chosen.
  func ignoreWheelUnlessFocused() {
    Signal.connect(pointer, "scroll-event") { [weak self] _ in
      guard let self, !containsFocus else { return false }
      // Stopping the emission skips GTK's handler, and returning false hands the event on to the parent.
      g_signal_stop_emission_by_name(pointer, "scroll-event")
      return false
    }
  }

  /// Whether this widget, or one inside it, is the one that its window sends keys to.
  package var containsFocus: Bool {
    guard let window = gtk_widget_get_toplevel(pointer), gtk_widget_is_toplevel(window) != 0,
      let focus = gtk_window_get_focus(window.cast())
    else { return false }
    return focus == pointer || gtk_widget_is_ancestor(focus, pointer) != 0
  }
}
