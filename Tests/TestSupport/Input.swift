/// Real key presses and clicks, sent through the X server.
extension DisplayCase {
  package func xdotool(_ arguments: String...) {
    settle()
    XCTAssertEqual(run(["xdotool"] + arguments).status, 0)
    settle()
  }

  package func type(_ text: String) { xdotool("type", "--delay", "4", "--", text.replacing("\n", with: "\r")) }

  package func press(_ keys: String...) {
    for key in keys { xdotool("key", key) }
  }

  /// Focuses a text control and types over all of its text.
  package func retype(_ widget: Widget, _ text: String) {
    widget.focus()
    press("ctrl+a")
    if text.isEmpty { press("BackSpace") } else { type(text) }
  }

  package func point(at widget: UnsafeMutablePointer<GtkWidget>, across fraction: Double = 0.5) {
    // A layout that is due happens with the next frame.
    let clock = gtk_widget_get_frame_clock(widget)
    let frame = clock.map(gdk_frame_clock_get_frame_counter)
    if let clock { gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_LAYOUT) }
    wait(for: "a layout") {
      gtk_widget_get_mapped(widget) != 0 && gtk_widget_get_allocated_width(widget) > 1
        && (clock == nil || clock.map(gdk_frame_clock_get_frame_counter) != frame)
    }
    let top = gtk_widget_get_toplevel(widget)
    var (x, y, left, above): (Int32, Int32, Int32, Int32) = (0, 0, 0, 0)
    let across = Int32(Double(gtk_widget_get_allocated_width(widget)) * fraction)
    gtk_widget_translate_coordinates(widget, top, across, gtk_widget_get_allocated_height(widget) / 2, &x, &y)
    gdk_window_get_origin(gtk_widget_get_window(top), &left, &above)
    xdotool("mousemove", "\(left + x)", "\(above + y)")
  }

  package func click(_ widget: UnsafeMutablePointer<GtkWidget>) {
    point(at: widget)
    xdotool("click", "1")
  }
}
