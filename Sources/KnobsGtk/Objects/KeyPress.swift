import CGLib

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
