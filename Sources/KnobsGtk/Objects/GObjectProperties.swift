import CGLib
import KnobsGLib

/// Reads and writes GObject properties without `g_object_set`, which is variadic.
@MainActor
struct GObjectProperties {
  private let object: UnsafeMutablePointer<GObject>?

  init(of object: UnsafeMutableRawPointer?) {
    self.object = object?.assumingMemoryBound(to: GObject.self)
  }

  subscript(text name: String) -> String {
    get { read(name, as: knobs_type_string()) { String(borrowing: g_value_get_string($0)) } }
    nonmutating set {
      write(name, as: knobs_type_string()) { g_value_set_string($0, newValue) }
    }
  }

  subscript(flag name: String) -> Bool {
    get { read(name, as: knobs_type_boolean(), g_value_get_boolean) != 0 }
    nonmutating set {
      write(name, as: knobs_type_boolean()) { g_value_set_boolean($0, newValue.gboolean) }
    }
  }

  subscript(number name: String) -> Int32 {
    get { read(name, as: knobs_type_int(), g_value_get_int) }
    nonmutating set {
      write(name, as: knobs_type_int()) { g_value_set_int($0, newValue) }
    }
  }

  private func read<Value>(_ name: String, as type: GType, _ unwrap: (UnsafePointer<GValue>?) -> Value) -> Value {
    var value = GValue()
    g_value_init(&value, type)
    defer { g_value_unset(&value) }
    g_object_get_property(object, name, &value)
    return unwrap(&value)
  }

  private func write(_ name: String, as type: GType, _ fill: (UnsafeMutablePointer<GValue>) -> Void) {
    var value = GValue()
    g_value_init(&value, type)
    defer { g_value_unset(&value) }
    fill(&value)
    g_object_set_property(object, name, &value)
  }
}
