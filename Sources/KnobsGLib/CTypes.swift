import CGLib

extension String {
  /// Copies a C string that GLib still owns; a null pointer reads as empty.
  package init(borrowing text: UnsafePointer<CChar>?) {
    self = text.map { String(cString: $0) } ?? ""
  }

  /// Copies a C string and frees it; a null pointer reads as empty.
  package init(taking text: UnsafeMutablePointer<CChar>?) {
    self.init(borrowing: text)
    g_free(text)
  }

  /// Copies a C string and frees it, where a null pointer means that there is none.
  package init?(takingIfPresent text: UnsafeMutablePointer<CChar>?) {
    guard let text else { return nil }
    self.init(taking: text)
  }
}

extension [String] {
  /// Lends the strings as C's `argv`, which ends with a null pointer.
  package func withCStrings<Result>(_ body: (UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>) -> Result) -> Result {
    var words = map { g_strdup($0) } + [nil]
    defer { for word in words { g_free(word) } }
    return body(&words)
  }
}

extension Bool {
  package var gboolean: gboolean { self ? 1 : 0 }
}
