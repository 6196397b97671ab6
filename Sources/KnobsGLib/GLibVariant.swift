import CGLib

/// A value in GVariant's text format, as GLib has parsed it.
package struct GLibVariant {
  /// Its signature, such as `as`.
  package let type: String

  /// With all that a parser needs to find the type again.
  package let annotatedText: String

  /// Without a `type`, that must be evident from the text.
  package init?(parsing text: String, as type: String? = nil) {
    let wanted = type.flatMap { g_variant_type_new($0) }
    defer { g_variant_type_free(wanted) }
    guard let variant = g_variant_parse(wanted, text, nil, nil, nil) else { return nil }
    defer { g_variant_unref(variant) }
    self.type = String(borrowing: g_variant_get_type_string(variant))
    annotatedText = String(taking: g_variant_print(variant, 1))
  }
}
