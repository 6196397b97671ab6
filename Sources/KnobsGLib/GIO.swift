import CGLib

/// GIO, which is loaded when it is first asked for. Linking it would be a fifth of the time of every command.
package enum GIO {
  /// Nil if it is not installed.
  package nonisolated(unsafe) static let functions: KnobsGIO? = {
    var functions = KnobsGIO()
    return knobs_load_gio(&functions) == 0 ? nil : functions
  }()
}

extension [String] {
  /// Copies a list of C strings that ends with a null pointer, and frees it.
  package init(taking list: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?) {
    self = (0..<Int(list == nil ? 0 : g_strv_length(list))).map { String(borrowing: list?[$0]) }
    g_strfreev(list)
  }
}
