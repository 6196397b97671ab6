import CGLib

/// The arguments of one emission of a GLib signal, after the instance.
package struct Emission {
  fileprivate let values: UnsafeBufferPointer<GValue>

  /// The argument at `index` that is an object, a boxed value, a string or a plain pointer.
  package func pointer<Pointee>(at index: Int, to type: Pointee.Type = Pointee.self) -> UnsafeMutablePointer<Pointee>? {
    value(at: index).flatMap { g_value_peek_pointer($0)?.assumingMemoryBound(to: Pointee.self) }
  }

  package func number(at index: Int) -> Double {
    value(at: index).map { g_value_get_double($0) } ?? 0
  }

  package func integer(at index: Int) -> Int {
    value(at: index).map { Int(g_value_get_int($0)) } ?? 0
  }

  private func value(at index: Int) -> UnsafePointer<GValue>? {
    index + 1 < values.count ? values.baseAddress?.advanced(by: index + 1) : nil
  }
}

/// Connects Swift closures to GLib signals of any signature, through one marshaller.
@MainActor
package enum Signal {
  /// Its result is the signal's result, for the signals that have a Boolean one.
  package typealias Handler = @MainActor (Emission) -> Bool

  /// The closure is released when the handler is disconnected, at the latest when the instance is disposed of.
  @discardableResult
  package static func connect(
    _ instance: UnsafeMutableRawPointer?, _ name: String, after: Bool = false, _ handler: @escaping Handler
  ) -> gulong {
    let box = Unmanaged.passRetained(HandlerBox(handler)).toOpaque()
    let closure = g_closure_new_simple(guint(MemoryLayout<GClosure>.size), box)
    g_closure_add_finalize_notifier(closure, box) { box, _ in
      if let box { Unmanaged<HandlerBox>.fromOpaque(box).release() }
    }
    g_closure_set_meta_marshal(closure, box) { _, result, count, values, _, box in
      guard let box else { return }
      let emission = Emission(values: UnsafeBufferPointer(start: values, count: Int(count)))
      let isHandled = Unmanaged<HandlerBox>.fromOpaque(box).takeUnretainedValue().handler(emission)
      if result?.pointee.g_type == knobs_type_boolean() { g_value_set_boolean(result, isHandled.gboolean) }
    }
    // GLib skips a closure that has no marshaller of its own, although it only ever calls the one above.
    g_closure_set_marshal(closure, g_cclosure_marshal_generic)
    return g_signal_connect_closure(instance, name, closure, after.gboolean)
  }
}

private final class HandlerBox {
  let handler: Signal.Handler

  init(_ handler: @escaping Signal.Handler) {
    self.handler = handler
  }
}

extension Bool {
  package var gboolean: gboolean { self ? 1 : 0 }
}

extension String {
  /// Copies a C string that GLib still owns; a null pointer reads as empty.
  package init(borrowing text: UnsafePointer<CChar>?) {
    self = text.map { String(cString: $0) } ?? ""
  }

  /// Copies a C string and frees it.
  package init(taking text: UnsafeMutablePointer<CChar>?) {
    self.init(borrowing: text)
    g_free(text)
  }

  /// The text with each NUL as a visible sign, because C would stop reading there.
  package var showingNUL: String {
    utf8.contains(0) ? String(UnicodeScalarView(unicodeScalars.map { $0 == "\0" ? "\u{2400}" : $0 })) : self
  }
}
