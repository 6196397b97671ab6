import CGLib
import KnobsGLib

/// One reference to a GVariant, which never changes.
final class GVariantValue: @unchecked Sendable {
  let pointer: OpaquePointer

  /// Takes over a reference.
  init?(taking pointer: OpaquePointer?) {
    guard let pointer, let owned = g_variant_take_ref(pointer) else { return nil }
    self.pointer = owned
  }

  /// Nil if the text is no value of that type.
  convenience init?(parsing text: String, as signature: String) {
    let type = g_variant_type_new(signature)
    defer { g_variant_type_free(type) }
    self.init(taking: g_variant_parse(type, text, nil, nil, nil))
  }

  deinit {
    g_variant_unref(pointer)
  }

  /// In GVariant's text format, for a reader that knows its type.
  var text: String { String(taking: g_variant_print(pointer, 0)) }

  // Each of these is only for a value of that type.

  var string: String { String(borrowing: g_variant_get_string(pointer, nil)) }
  var double: Double { g_variant_get_double(pointer) }
  var children: [GVariantValue] {
    (0..<g_variant_n_children(pointer)).compactMap { GVariantValue(taking: g_variant_get_child_value(pointer, $0)) }
  }
}

extension GVariantValue: Equatable {
  static func == (left: GVariantValue, right: GVariantValue) -> Bool {
    g_variant_equal(UnsafeRawPointer(left.pointer), UnsafeRawPointer(right.pointer)) != 0
  }
}
