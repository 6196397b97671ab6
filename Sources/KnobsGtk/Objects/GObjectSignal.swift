import CGLib
import KnobsGLib

/// The arguments of one emission of a GLib signal, after the instance.
package struct SignalArguments {
  fileprivate let values: UnsafeBufferPointer<GValue>

  /// The argument at `index` that is an object, a boxed value, a string or a plain pointer.
  func pointer<Pointee>(at index: Int, to type: Pointee.Type) -> UnsafeMutablePointer<Pointee>? {
    let raw = value(at: index).flatMap { g_value_peek_pointer($0) }
    return raw?.assumingMemoryBound(to: Pointee.self)
  }

  func number(at index: Int) -> Double {
    value(at: index).map { g_value_get_double($0) } ?? 0
  }

  func integer(at index: Int) -> Int {
    value(at: index).map { Int(g_value_get_int($0)) } ?? 0
  }

  /// All arguments, copied as ``Widget/connect(_:handler:)`` gives them.
  var arguments: [Any?] { values.dropFirst().map(Self.copy) }

  private static func copy(_ argument: GValue) -> Any? {
    var argument = argument
    switch String(borrowing: g_type_name(g_type_fundamental(argument.g_type))) {
    case "gboolean": return g_value_get_boolean(&argument) != 0
    case "gdouble": return g_value_get_double(&argument)
    case "gfloat": return Double(g_value_get_float(&argument))
    case "gchararray": return g_value_get_string(&argument).map { String(cString: $0) }
    case _ where g_value_fits_pointer(&argument) != 0: return g_value_peek_pointer(&argument)
    default:
      var number = GValue()
      g_value_init(&number, g_type_from_name("gint64"))
      return g_value_transform(&argument, &number) != 0 ? Int(g_value_get_int64(&number)) : nil
    }
  }

  private func value(at index: Int) -> UnsafePointer<GValue>? {
    index + 1 < values.count ? values.baseAddress?.advanced(by: index + 1) : nil
  }
}

/// Connects Swift closures to GLib signals of any signature, through one marshaller.
@MainActor
package enum GObjectSignal {
  /// Its result is the signal's result, for the signals that have a Boolean one.
  package typealias Handler = @MainActor (SignalArguments) -> Bool

  /// The closure is released when the instance is disposed of.
  @discardableResult
  package static func connect(
    _ instance: UnsafeMutableRawPointer?, _ name: String,
    after: Bool = false, _ handler: @escaping Handler
  ) -> gulong {
    let box = Unmanaged.passRetained(HandlerBox(handler)).toOpaque()
    let closure = g_closure_new_simple(guint(MemoryLayout<GClosure>.size), box)
    g_closure_add_finalize_notifier(closure, box) { box, _ in
      if let box { Unmanaged<HandlerBox>.fromOpaque(box).release() }
    }
    g_closure_set_meta_marshal(closure, box) { _, result, count, values, _, box in
      guard let box else { return }
      let handler = Unmanaged<HandlerBox>.fromOpaque(box).takeUnretainedValue().handler
      let arguments = UnsafeBufferPointer(start: values, count: Int(count))
      let isHandled = handler(SignalArguments(values: arguments))
      guard result?.pointee.g_type == knobs_type_boolean() else { return }
      g_value_set_boolean(result, isHandled.gboolean)
    }
    // GLib skips a closure that has no marshaller of its own, although it only ever calls the one above.
    g_closure_set_marshal(closure, g_cclosure_marshal_generic)
    // A closure that no signal takes is freed by this reference.
    g_closure_ref(closure)
    g_closure_sink(closure)
    defer { g_closure_unref(closure) }
    return g_signal_connect_closure(instance, name, closure, after.gboolean)
  }

  /// Connects an action that needs no argument and leaves the signal to others too.
  package static func observe(
    _ instance: UnsafeMutableRawPointer?, _ name: String,
    after: Bool = false, _ action: @escaping Action
  ) {
    connect(instance, name, after: after) { _ in
      action()
      return false
    }
  }
}

/// What is done when something happens in the interface.
package typealias Action = @MainActor () -> Void

private final class HandlerBox {
  let handler: GObjectSignal.Handler

  init(_ handler: @escaping GObjectSignal.Handler) {
    self.handler = handler
  }
}
