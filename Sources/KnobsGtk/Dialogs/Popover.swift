import KnobsGLib

/// A bubble that points at a widget, and is destroyed when it closes.
package final class Popover: Widget {
  private let delay: OneShotTimer = OneShotTimer()

  package init(_ content: Widget, at anchor: Widget) {
    super.init(adopting: makeWidget { gtk_popover_new(anchor.pointer) })
    gtk_widget_hide(pointer)
    padded(by: 8)
    addChild(content)
    // GTK is still at work on the popover when it says that it is closed.
    on("closed") { [weak self] in
      self?.delay.schedule(milliseconds: 0) { self?.destroy() }
    }
  }

  package func present() {
    gtk_popover_popup(cast())
  }

  package func dismiss() {
    if !isDestroyed { gtk_widget_hide(pointer) }
  }
}
