import CGLib
import KnobsGLib

/// A key going down. It is valid only while its handler runs.
@MainActor
package struct KeyPress {
  let event: UnsafeMutablePointer<GdkEvent>

  var symbol: Int32 { Int32(clamping: event.pointee.key.keyval) }

  package var isEscape: Bool { symbol == GDK_KEY_Escape }
  var isEnter: Bool { symbol == GDK_KEY_Return || symbol == GDK_KEY_KP_Enter }
  package var isTab: Bool { symbol == GDK_KEY_Tab }
  package var isDown: Bool { symbol == GDK_KEY_Down }

  /// Whether it is Shift, Control or the like. GDK's own flag for that is a bit field, which Swift cannot read.
  var isModifier: Bool {
    switch symbol {
    case GDK_KEY_Shift_L...GDK_KEY_Hyper_R, GDK_KEY_ISO_Lock...GDK_KEY_ISO_Level5_Lock: true
    case GDK_KEY_Mode_switch, GDK_KEY_Num_Lock: true
    default: false
    }
  }

  /// Whether it stands for a visible character, and is no shortcut.
  package var isTyping: Bool {
    let modifiers = [GDK_CONTROL_MASK, GDK_MOD1_MASK, GDK_MOD4_MASK]
    let isShortcut = modifiers.contains { event.pointee.key.state & $0.rawValue != 0 }
    let character = gdk_keyval_to_unicode(event.pointee.key.keyval)
    return !isShortcut && character > 0x20 && symbol != GDK_KEY_Delete
  }
}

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
    Signal.connect(pointer, "key-press-event", after: after) { emission in
      guard let event = emission.pointer(at: 0, to: GdkEvent.self) else {
        return false
      }
      return handler(KeyPress(event: event))
    }
  }

  /// Lets typing go on at the end of the field that has the keyboard, which on getting it has selected all its text.
  package func continueTyping() {
    guard let focus = focusInside, focus.isOfType(gtk_entry_get_type()) else {
      return
    }
    gtk_editable_set_position(OpaquePointer(focus), -1)
  }

  /// The room for a popover above or below this widget. On X11 it cannot reach beyond its window.
  var roomForPopover: (width: Int, height: Int) {
    guard let top = gtk_widget_get_toplevel(pointer) else { return (0, 0) }
    var above: Int32 = 0
    gtk_widget_translate_coordinates(pointer, top, 0, 0, nil, &above)
    let below = gtk_widget_get_allocated_height(top) - above - gtk_widget_get_allocated_height(pointer)
    return (Int(gtk_widget_get_allocated_width(top)), Int(max(above, below)))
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
