import CGLib
import KnobsGLib

extension UnsafeMutablePointer where Pointee == GtkWidget {
  /// This widget if it is of `type`. Otherwise the mistake is logged, and a widget that is of that type stands in.
  @MainActor
  func checked(as type: GType, standIn: () -> Self?) -> Self {
    GtkRuntime.require()
    guard !isOfType(type) else { return self }
    let found = String(borrowing: knobs_instance_type_name(self))
    let wanted = String(borrowing: g_type_name(type))
    knobs_warn(DeveloperWarning.cannotAdopt(found, wanted: wanted))
    return makeWidget(standIn)
  }

  func isOfType(_ type: GType) -> Bool { knobs_instance_is(self, type) != 0 }
}
