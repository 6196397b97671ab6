/// A bubble that points at a widget, and is destroyed when it closes.
class Popover: Widget {
  private let delay: Delay = Delay()

  init(_ content: Widget, at anchor: Widget) {
    super.init(adopting: makeWidget { gtk_popover_new(anchor.pointer) })
    gtk_widget_hide(pointer)
    gtk_container_set_border_width(cast(), 8)
    addChild(content)
    // GTK is still at work on the popover when it says that it is closed.
    on("closed") { [weak self] in self?.delay.schedule(milliseconds: 0) { self?.destroy() } }
  }

  func present() {
    gtk_popover_popup(cast())
  }

  func dismiss() {
    if !isDestroyed { gtk_widget_hide(pointer) }
  }
}

/// Sections of actions.
final class Menu: Popover {
  typealias Item = (title: String, action: @MainActor () -> Void)

  init(_ sections: [[Item]], at anchor: Widget) {
    let column = Box(column: [], spacing: 0)
    super.init(column.scrolling(beyond: 380), at: anchor)
    gtk_container_set_focus_vadjustment(
      column.cast(), gtk_scrollable_get_vadjustment(OpaquePointer(gtk_widget_get_parent(column.pointer))))
    for (index, section) in sections.filter({ !$0.isEmpty }).enumerated() {
      if index > 0 { column.append(Widget(adopting: makeWidget { gtk_separator_new(GTK_ORIENTATION_HORIZONTAL) })) }
      for item in section {
        let button = Widget(adopting: makeWidget { gtk_model_button_new() })
        Property.set("text", of: button.cast(), to: item.title)
        button.accessibleName = item.title
        button.on("clicked") { [weak self] in
          self?.dismiss()
          item.action()
        }
        column.append(button)
      }
    }
  }
}

extension Widget {
  /// A frame around the widget that is as large as it is, and scrolls from `height` pixels on.
  func scrolling(beyond height: Int) -> Widget {
    let scroller = Widget(adopting: makeWidget { gtk_scrolled_window_new(nil, nil) })
    gtk_scrolled_window_set_policy(scroller.cast(), GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC)
    gtk_scrolled_window_set_propagate_natural_height(scroller.cast(), 1)
    gtk_scrolled_window_set_max_content_height(scroller.cast(), Int32(clamping: max(100, height)))
    scroller.addChild(self)
    return scroller
  }
}

/// Asks for a new name, and stays open with the reason while `rename` refuses it.
final class NamePrompt: Popover {
  init(name: String, at anchor: Widget, rename: @escaping @MainActor (String) throws(InvalidValue) -> Void) {
    let (entry, problem) = (BoundEntry(), Observable<String?>(nil))
    let line = Box(row: [entry])
    let column = Box(column: [line])
    super.init(column, at: anchor)
    let submit: @MainActor () -> Void = { [weak self, weak entry] in
      do throws(InvalidValue) {
        try rename(entry?.boundValue ?? name)
        self?.dismiss()
      } catch {
        problem <~ error.description
      }
    }
    entry.boundValue = name
    entry.accessibleName = "New Name"
    entry.on("activate", submit)
    line.append(Button("Rename", action: submit).styled("suggested-action"))
    Note.show(problem, in: column, style: "knobs-problem")
  }
}
