import CGLib

/// Counts the emissions of a signal.
@MainActor
package final class SignalCount {
  package var count = 0

  package init(_ signal: String, of widget: UnsafeMutablePointer<GtkWidget>) {
    GObjectSignal.connect(widget, signal) { [weak self] _ in
      self?.count += 1
      return false
    }
  }
}

/// A model that records every write, also one that changes nothing.
@MainActor
package final class CountedModel<Value: Equatable> {
  /// Never equal to another, so that no write is dropped before it is counted.
  private struct Stored: Equatable {
    var value: Value
    let id = UUID()
  }

  package private(set) var writes: [Value] = []
  private let root: Observable<Stored>
  package private(set) lazy var observable: Observable<Value> = root.map(
    get: \.value,
    set: { [unowned self] in
      writes.append($1)
      $0 = Stored(value: $1)
    })

  package init(_ value: Value) {
    root = Observable(Stored(value: value))
  }

  /// The value. Setting it here is not counted.
  package var value: Value {
    get { root.value.value }
    set { root <~ Stored(value: newValue) }
  }
}

@MainActor
extension UnsafeMutablePointer where Pointee == GtkWidget {
  /// This widget and all inside it, in order.
  package var descendants: [Self] {
    guard knobs_instance_is(self, gtk_container_get_type()) != 0 else { return [self] }
    var children: [Self] = []
    withUnsafeMutablePointer(to: &children) { list in
      gtk_container_forall(
        cast(),
        { child, list in
          child.map { list?.assumingMemoryBound(to: [UnsafeMutablePointer<GtkWidget>].self).pointee.append($0) }
        }, list)
    }
    return [self] + children.flatMap(\.descendants)
  }

  package func all(_ type: GType) -> [Self] { descendants.filter { knobs_instance_is($0, type) != 0 } }

  package var accessibleName: String { String(borrowing: atk_object_get_name(gtk_widget_get_accessible(self))) }
  package var isShown: Bool { gtk_widget_get_mapped(self) != 0 }
  package var entryText: String { String(borrowing: gtk_entry_get_text(cast())) }
  package var cursor: Int { Int(gtk_editable_get_position(OpaquePointer(self))) }

  package var viewText: String {
    var (start, end) = (GtkTextIter(), GtkTextIter())
    let buffer = gtk_text_view_get_buffer(cast())
    gtk_text_buffer_get_bounds(buffer, &start, &end)
    return String(taking: gtk_text_buffer_get_text(buffer, &start, &end, 1))
  }

  package func hasStyle(_ name: String) -> Bool {
    gtk_style_context_has_class(gtk_widget_get_style_context(self), name) != 0
  }
}

extension Widget {
  /// The texts of the labels that are on screen.
  package var shownTexts: [String] {
    pointer.all(gtk_label_get_type()).filter(\.isShown).map { String(borrowing: gtk_label_get_text($0.cast())) }
  }

  package func hasControl(_ name: String) -> Bool { findControl(name) != nil }

  /// The control on screen that a screen reader calls `name`.
  package func control(_ name: String, file: StaticString = #filePath, line: UInt = #line) throws
    -> UnsafeMutablePointer<GtkWidget>
  {
    try XCTUnwrap(findControl(name), "No control is called \(name)", file: file, line: line)
  }

  private func findControl(_ name: String) -> UnsafeMutablePointer<GtkWidget>? {
    pointer.descendants.first {
      $0.isShown && $0.accessibleName == name && knobs_instance_is($0, gtk_label_get_type()) == 0
    }
  }
}

extension DisplayCase {
  /// Waits for a dialog to have the keyboard.
  package func activeDialog() throws -> UnsafeMutablePointer<GtkWidget> {
    var dialog: UnsafeMutablePointer<GtkWidget>?
    wait(for: "a dialog") {
      let windows = gtk_window_list_toplevels()
      defer { g_list_free(windows) }
      dialog = (0..<g_list_length(windows)).compactMap {
        g_list_nth_data(windows, $0)?.assumingMemoryBound(to: GtkWidget.self)
      }
      .first { $0.isShown && $0.all(gtk_dialog_get_type()).first == $0 && gtk_window_is_active($0.cast()) != 0 }
      return dialog != nil
    }
    return try XCTUnwrap(dialog)
  }
}
