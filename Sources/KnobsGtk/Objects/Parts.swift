import CGLib

@MainActor
extension UnsafeMutablePointer where Pointee == GtkWidget {
  /// Its children, with those that GTK has made for it.
  var parts: [Self] {
    guard isOfType(gtk_container_get_type()) else { return [] }
    typealias Children = [UnsafeMutablePointer<GtkWidget>?]
    var children: Children = []
    let collect: GtkCallback = { child, list in
      list?.assumingMemoryBound(to: Children.self).pointee.append(child)
    }
    withUnsafeMutablePointer(to: &children) { gtk_container_forall(cast(), collect, $0) }
    return children.compactMap { $0 }
  }

  /// The first widget in it that takes the keyboard. Of radio buttons, that is the one which is on.
  var firstTabStop: Self? {
    guard gtk_widget_get_visible(self) != 0, gtk_widget_is_sensitive(self) != 0 else { return nil }
    let stops = parts.compactMap(\.firstTabStop)
    let own = gtk_widget_get_can_focus(self) != 0 ? self : nil
    return stops.first { !$0.isIdleRadioButton } ?? stops.first ?? own
  }

  private var isIdleRadioButton: Bool {
    isOfType(gtk_radio_button_get_type()) && gtk_toggle_button_get_active(cast()) == 0
  }
}
