/// Makes a widget that takes no input answer to the pointer.
package final class ClickArea: Widget {
  package let isHovered: Observable<Bool> = Observable(false)

  package init(_ content: Widget, action: @escaping Action) {
    super.init(adopting: makeWidget(gtk_event_box_new))
    gtk_event_box_set_visible_window(cast(), 0)
    addChild(content)
    on("enter-notify-event") { [isHovered] in isHovered <~ true }
    on("leave-notify-event") { [isHovered] in isHovered <~ false }
    GObjectSignal.connect(pointer, "button-release-event") { [weak self] emission in
      guard let event = emission.pointer(at: 0, to: GdkEvent.self) else { return false }
      guard event.pointee.button.button == 1, self?.isTarget(of: event) == true else { return false }
      action()
      return true
    }
  }

  /// False for a click on a link inside, which has a surface of its own.
  private func isTarget(of event: UnsafeMutablePointer<GdkEvent>) -> Bool {
    if event.pointee.any.window == gtk_widget_get_window(pointer) { return true }
    return gtk_get_event_widget(event) == pointer
  }
}
