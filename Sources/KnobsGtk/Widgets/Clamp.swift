import CGLib

/// A container that centres its child and gives it at most a certain width. GTK 3 has none.
package final class Clamp: Widget {
  private static let type: GType = g_type_register_static_simple(
    gtk_bin_get_type(), "KnobsClamp", guint(MemoryLayout<GtkBinClass>.size),
    { widgetClass, _ in overrideLayout(of: widgetClass) },
    guint(MemoryLayout<GtkBin>.size), nil, GTypeFlags(0))

  /// With `minimum`, that is all the room that it asks for, whatever its child needs.
  package init(_ child: Widget, width: Int32 = 1 << 20, margin: Int32 = 0, minimum: Int32 = 0) {
    super.init(adopting: makeWidget { g_object_new_with_properties(Self.type, 0, nil, nil)?.cast() })
    pointer[.width] = width + 2 * margin
    pointer[.minimum] = minimum
    gtk_widget_set_margin_start(child.pointer, margin)
    gtk_widget_set_margin_end(child.pointer, margin)
    addChild(child)
  }

  /// Asks for just so much room, unless its child needs more, and gives that all that it gets.
  package convenience init(_ child: Widget, asking width: Int32) {
    self.init(child)
    pointer[.asked] = width
  }

  /// Whether it gives way where there is less room than it asks for.
  package var isFlexible: Bool {
    get { pointer[.isFlexible] != 0 }
    set {
      guard !isDestroyed, newValue != isFlexible else { return }
      pointer[.isFlexible] = newValue ? 1 : 0
      requestLayout()
    }
  }
}

private func overrideLayout(of widgetClass: UnsafeMutableRawPointer?) {
  guard let methods = widgetClass?.assumingMemoryBound(to: GtkWidgetClass.self) else { return }
  methods.pointee.get_preferred_height_for_width = { clamp, width, least, natural in
    guard let clamp, let child = clamp.child else { return }
    let childWidth = clamp.childWidth(within: width)
    gtk_widget_get_preferred_height_for_width(child, childWidth, least, natural)
  }
  methods.pointee.get_preferred_width = { clamp, least, natural in
    guard let clamp, let child = clamp.child else { return }
    gtk_widget_get_preferred_width(child, least, natural)
    if clamp[.asked] > 0 { natural?.pointee = max(least?.pointee ?? 0, clamp.scaled(.asked)) }
    if clamp[.asked] > 0, clamp[.isFlexible] == 0 { least?.pointee = natural?.pointee ?? 0 }
    guard clamp[.minimum] > 0 else { return }
    least?.pointee = clamp[.minimum]
    natural?.pointee = max(natural?.pointee ?? 0, clamp[.minimum])
  }
  // GtkBin would ask the child.
  methods.pointee.get_preferred_width_for_height = { clamp, _, least, natural in
    gtk_widget_get_preferred_width(clamp, least, natural)
  }
  methods.pointee.size_allocate = { clamp, allocation in
    gtk_widget_set_allocation(clamp, allocation)
    guard let clamp, let child = clamp.child else { return }
    guard var area = allocation?.pointee else { return }
    let width = clamp.childWidth(within: area.width)
    area.x += max(0, area.width - width) / 2
    area.width = width
    gtk_widget_size_allocate(child, &area)
  }
}

/// The numbers are kept on the GObject, since GTK calls the functions above without the Swift wrapper.
private enum ClampLimit: String {
  case width = "knobs-clamp-width"
  case minimum = "knobs-clamp-minimum"
  case asked = "knobs-clamp-asked"
  case isFlexible = "knobs-clamp-flexible"
}

extension UnsafeMutablePointer where Pointee == GtkWidget {
  fileprivate subscript(limit: ClampLimit) -> Int32 {
    get { Int32(Int(bitPattern: g_object_get_data(cast(), limit.rawValue))) }
    nonmutating set {
      let data = UnsafeMutableRawPointer(bitPattern: Int(newValue))
      g_object_set_data(cast(), limit.rawValue, data)
    }
  }

  fileprivate var child: Self? { gtk_bin_get_child(cast()) }

  fileprivate func childWidth(within available: Int32) -> Int32 {
    var least: Int32 = 0
    gtk_widget_get_preferred_width(child, &least, nil)
    return Swift.max(least, Swift.min(available, scaled(.width)))
  }

  /// A limit is meant for text of the usual size, and grows with it.
  fileprivate func scaled(_ limit: ClampLimit) -> Int32 {
    Int32(Double(self[limit]) * MainActor.assumeIsolated { AppearanceOverrides.textScale })
  }
}
