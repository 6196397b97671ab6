import KnobsGLib

/// Values in GVariant's text format. A string is read without its quotes, and all else as it is written.
enum GVariantText {
  /// A text takes the type of the value that it replaces. A new one is a string unless it spells another type.
  static func isString(_ text: String, replacing old: String) -> Bool {
    let model = old.isEmpty ? text : old
    return model.utf8.first?.isOne(of: "\"'") == true || GLibVariant(parsing: model) == nil
  }

  static func hasType(of old: String, _ text: String) -> Bool {
    old.isEmpty || GLibVariant(parsing: text)?.type == GLibVariant(parsing: old)?.type
  }

  /// The text with what it needs to have the type of `old`: `uint32 600` for `600`, in place of `uint32 300`.
  static func annotated(_ text: String, like old: String) -> String {
    guard !isString(text, replacing: old), !hasType(of: old, text) else { return text }
    return GLibVariant(parsing: text, as: GLibVariant(parsing: old)?.type)?.annotatedText ?? text
  }
}
