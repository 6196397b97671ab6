import CGLib

extension Widget {
  /// What every bound control needs: its binding ends with the widget, and it looks wrong while it has a problem.
  func attach<Value>(_ binder: Binder<Value>) {
    onDestroy { binder.destroyed() }
    binder.currentProblem.subscribe(self) { widget, problem, _ in
      guard !widget.isDestroyed else { return }
      widget.focusTarget.setStyleClass("error", problem != nil)
    }
  }

  /// Lets the wheel scroll the page instead of changing a control that the user has not chosen.
  func ignoreWheelUnlessFocused() {
    on("scroll-event") { [weak self] in
      guard let self, !containsFocus else { return }
      // Stopping the emission skips GTK's handler, and the event goes on to the parent.
      g_signal_stop_emission_by_name(pointer, "scroll-event")
    }
  }
}
