import CGLib

/// Draws line numbers and marks beside a text view.
@MainActor
final class Gutter {
  private static let gap: Int32 = 6
  private static let barWidth: Double = 3

  private weak var view: Widget?
  private var marks: [Int: SourceView.Mark] = [:]
  private var lineCount: Int = 0

  init(of view: Widget) {
    self.view = view
    GObjectSignal.connect(view.pointer, "draw", after: true) { [weak self] emission in
      self?.draw(on: OpaquePointer(emission.pointer(at: 0, to: Void.self)))
      return false
    }
    view.on("style-updated", after: true) { [weak self] in self?.makeRoom() }
  }

  func show(_ marks: [Int: SourceView.Mark], lineCount: Int) {
    self.marks = marks
    self.lineCount = lineCount
    makeRoom()
    if let view { gtk_widget_queue_draw(view.pointer) }
  }

  private func makeRoom() {
    guard let view, !view.isDestroyed else { return }
    let layout = gtk_widget_create_pango_layout(view.pointer, label(max(lineCount, 10), sign: "+"))
    defer { g_object_unref(UnsafeMutableRawPointer(layout)) }
    gtk_text_view_set_border_window_size(view.cast(), GTK_TEXT_WINDOW_LEFT, width(of: layout) + 3 * Self.gap)
  }

  private func draw(on canvas: OpaquePointer?) {
    guard let view, let window = gtk_text_view_get_window(view.cast(), GTK_TEXT_WINDOW_LEFT) else { return }
    guard gtk_cairo_should_draw_window(canvas, window) != 0 else { return }
    cairo_save(canvas)
    defer { cairo_restore(canvas) }
    gtk_cairo_transform_to_window(canvas, view.pointer, window)
    var area = GdkRectangle()
    gtk_text_view_get_visible_rect(view.cast(), &area)
    var line = GtkTextIter()
    gtk_text_view_get_line_at_y(view.cast(), &line, area.y, nil)
    repeat {
      var (top, height): (Int32, Int32) = (0, 0)
      gtk_text_view_get_line_yrange(view.cast(), &line, &top, &height)
      let index = Int(gtk_text_iter_get_line(&line))
      // A line that is not laid out yet has no height, nor has any of the thousands after it.
      guard top < area.y + area.height, height > 0, index < lineCount else { break }
      gtk_text_view_buffer_to_window_coords(view.cast(), GTK_TEXT_WINDOW_LEFT, 0, top, nil, &top)
      let place = GdkRectangle(x: 0, y: top, width: gdk_window_get_width(window), height: height)
      draw(line: index, at: place, on: canvas, of: view)
    } while gtk_text_iter_forward_line(&line) != 0
  }

  private func draw(line index: Int, at place: GdkRectangle, on canvas: OpaquePointer?, of view: Widget) {
    let mark = marks[index]
    let (right, top) = (Double(place.width), Double(place.y))
    if let mark {
      var color = mark.color.rgba(in: view)
      gdk_cairo_set_source_rgba(canvas, &color)
      cairo_rectangle(canvas, right - Self.barWidth, top, Self.barWidth, Double(place.height))
      cairo_fill(canvas)
    }
    let style = gtk_widget_get_style_context(view.pointer)
    var color = GdkRGBA()
    gtk_style_context_get_color(style, gtk_style_context_get_state(style), &color)
    color.alpha = mark == nil ? 0.6 : 1
    gdk_cairo_set_source_rgba(canvas, &color)
    let layout = gtk_widget_create_pango_layout(view.pointer, label(index + 1, sign: mark?.sign ?? " "))
    defer { g_object_unref(UnsafeMutableRawPointer(layout)) }
    cairo_move_to(canvas, right - Double(width(of: layout) + Self.gap), top)
    pango_cairo_show_layout(canvas, layout)
  }

  private func label(_ number: Int, sign: Character) -> String { "\(number)\(sign)" }

  private func width(of layout: OpaquePointer?) -> Int32 {
    var width: Int32 = 0
    pango_layout_get_pixel_size(layout, &width, nil)
    return width
  }
}
