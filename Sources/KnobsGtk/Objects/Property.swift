import CGLib

/// Reads and writes GObject properties without `g_object_set`, which is variadic.
@MainActor
package enum Property {
  package static func set(_ name: String, of object: UnsafeMutablePointer<GObject>?, to flag: Bool) {
    withValue(of: knobs_type_boolean()) { value in
      g_value_set_boolean(value, flag.gboolean)
      g_object_set_property(object, name, value)
    }
  }

  package static func set(_ name: String, of object: UnsafeMutablePointer<GObject>?, to number: Int32) {
    withValue(of: knobs_type_int()) { value in
      g_value_set_int(value, number)
      g_object_set_property(object, name, value)
    }
  }

  package static func set(_ name: String, of object: UnsafeMutablePointer<GObject>?, to text: String) {
    withValue(of: knobs_type_string()) { value in
      g_value_set_string(value, text)
      g_object_set_property(object, name, value)
    }
  }

  package static func text(_ name: String, of object: UnsafeMutablePointer<GObject>?) -> String {
    withValue(of: knobs_type_string()) { value in
      g_object_get_property(object, name, value)
      return String(borrowing: g_value_get_string(value))
    }
  }

  package static func flag(_ name: String, of object: UnsafeMutablePointer<GObject>?) -> Bool {
    withValue(of: knobs_type_boolean()) { value in
      g_object_get_property(object, name, value)
      return g_value_get_boolean(value) != 0
    }
  }

  package static func number(_ name: String, of object: UnsafeMutablePointer<GObject>?) -> Int32 {
    withValue(of: knobs_type_int()) { value in
      g_object_get_property(object, name, value)
      return g_value_get_int(value)
    }
  }

  private static func withValue<Result>(of type: GType, _ body: (UnsafeMutablePointer<GValue>) -> Result) -> Result {
    var value = GValue()
    g_value_init(&value, type)
    defer { g_value_unset(&value) }
    return body(&value)
  }
}
