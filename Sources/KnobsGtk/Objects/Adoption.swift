import CGLib

extension UnsafeMutablePointer where Pointee == GtkWidget {
  /// This widget if it is of `type`. Otherwise the mistake is logged, and a widget that is of that type stands in.
  @MainActor
  func checked(as type: GType, standIn: () -> Self?) -> Self {
    Toolkit.require()
    guard knobs_instance_is(self, type) == 0 else { return self }
    let (found, wanted) = (String(borrowing: knobs_instance_type_name(self)), String(borrowing: g_type_name(type)))
    knobs_warn("Cannot adopt a \(found): this control needs a \(wanted)")
    return makeWidget(standIn)
  }
}
