import Dispatch

extension Widget {
  package enum Alignment {
    case fill, start, center, end

    fileprivate var inGTK: GtkAlign {
      switch self {
      case .fill: GTK_ALIGN_FILL
      case .start: GTK_ALIGN_START
      case .center: GTK_ALIGN_CENTER
      case .end: GTK_ALIGN_END
      }
    }
  }

  /// Whether the widget and all around it are shown.
  package var isOnScreen: Bool { gtk_widget_get_mapped(pointer) != 0 }

  /// The width that the last layout gave it; nil before the first.
  package var width: Int? {
    let width = Int(gtk_widget_get_allocated_width(pointer))
    return width > 1 ? width : nil
  }

  /// Where the last layout put it, from top to bottom; nil before the first.
  package var extent: ClosedRange<Double>? {
    var place = GtkAllocation()
    gtk_widget_get_allocation(pointer, &place)
    guard place.height > 1 else { return nil }
    return Double(place.y)...Double(place.y + place.height)
  }

  /// The height that a layout would give it.
  package func height(forWidth width: Int) -> Int {
    var least: Int32 = 0
    gtk_widget_get_preferred_width(pointer, &least, nil)
    var height: Int32 = 0
    let width = max(least, Int32(clamping: width))
    gtk_widget_get_preferred_height_for_width(pointer, width, &height, nil)
    return Int(height)
  }

  @discardableResult
  package func aligned(x: Alignment = .fill, y: Alignment = .fill) -> Self {
    gtk_widget_set_halign(pointer, x.inGTK)
    gtk_widget_set_valign(pointer, y.inGTK)
    return self
  }

  /// Sets the least room that the widget gets.
  @discardableResult
  package func sized(width: Int = -1, height: Int = -1) -> Self {
    gtk_widget_set_size_request(pointer, Int32(clamping: width), Int32(clamping: height))
    return self
  }

  /// Leaves room around the children of this container.
  @discardableResult
  public func padded(by pixels: Int) -> Self {
    guard !isDestroyed, pointer.isOfType(gtk_container_get_type()) else { return self }
    gtk_container_set_border_width(cast(), guint(clamping: pixels))
    return self
  }

  /// Calls `action` in the midst of each layout, when no widget may be added, shown or hidden.
  package func onLayout(_ action: @escaping Action) {
    on("size-allocate", after: true, action)
  }

  package func onDraw(_ action: @escaping Action) {
    on("draw", after: true, action)
  }

  /// Calls `action` once, when the widget has first been drawn.
  package func afterFirstFrame(_ action: @escaping Action) {
    var waiting = Optional(action)
    onDraw {
      guard let action = waiting.take() else { return }
      DispatchQueue.main.async(execute: action)
    }
  }

  /// Has the widget laid out and drawn in the next frame.
  package func requestLayout() {
    if !isDestroyed { gtk_widget_queue_resize(pointer) }
  }
}
