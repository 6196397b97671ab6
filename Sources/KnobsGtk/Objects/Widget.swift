import CGLib
import KnobsGLib

/// The Swift side of a GtkWidget.
///
/// While a parent, or any other C code, holds the widget, the widget keeps its wrapper alive. Otherwise it dies with
/// its wrapper. So a control can be bound, added to a container and forgotten.
@MainActor
open class Widget {
  /// The wrapped widget, for calls to GTK that Knobs does not cover. It is valid as long as the wrapper lives, so
  /// keep the wrapper in a variable until the widget has a parent.
  public let pointer: UnsafeMutablePointer<GtkWidget>

  package private(set) var isDestroyed: Bool = false
  private var keepAlive: Widget?
  private var destroyHandlers: [Action] = []

  private static let toggle: GToggleNotify = { data, _, isLastReference in
    guard let data else { return }
    let widget = Unmanaged<Widget>.fromOpaque(data).takeUnretainedValue()
    MainActor.assumeIsolated {
      let isHeldByGTK = isLastReference == 0 && !widget.isDestroyed
      widget.keepAlive = isHeldByGTK ? widget : nil
    }
  }

  /// Wraps a widget that was made elsewhere, by GtkBuilder for one, and takes a reference to it.
  public init(adopting pointer: UnsafeMutablePointer<GtkWidget>) {
    self.pointer = pointer
    keepAlive = self
    g_object_ref_sink(pointer)
    // A toggle reference tells when it becomes the only one, and when it stops being so.
    g_object_add_toggle_ref(cast(), Self.toggle, Unmanaged.passUnretained(self).toOpaque())
    g_object_unref(pointer)
    on("destroy") { [weak self] in self?.didDestroy() }
  }

  isolated deinit {
    isDestroyed = true
    g_object_remove_toggle_ref(cast(), Self.toggle, Unmanaged.passUnretained(self).toOpaque())
  }

  /// Whether the widget takes input. One that does not is greyed out.
  public var isSensitive: Bool {
    get { gtk_widget_get_sensitive(pointer) != 0 }
    set { if !isDestroyed { gtk_widget_set_sensitive(pointer, newValue.gboolean) } }
  }

  /// Whether the widget is shown. `gtk_widget_show_all` leaves a widget that was hidden this way hidden.
  public var isVisible: Bool {
    get { gtk_widget_get_visible(pointer) != 0 }
    set {
      guard !isDestroyed else { return }
      gtk_widget_set_no_show_all(pointer, (!newValue).gboolean)
      gtk_widget_set_visible(pointer, newValue.gboolean)
    }
  }

  /// The text that appears when the pointer rests on the widget.
  public var tooltip: String? {
    get { String(takingIfPresent: gtk_widget_get_tooltip_text(pointer)) }
    set { if !isDestroyed { gtk_widget_set_tooltip_text(pointer, newValue?.showingNUL) } }
  }

  /// What a screen reader calls the widget.
  public var accessibleName: String {
    get { String(borrowing: atk_object_get_name(accessible)) }
    set { if !isDestroyed { atk_object_set_name(accessible, newValue.showingNUL) } }
  }

  /// Sets what a screen reader says after the name.
  package func describe(as text: String) {
    if !isDestroyed { atk_object_set_description(accessible, text.showingNUL) }
  }

  /// Lets a screen reader take the widget for a bar with a message.
  package func markAsNotice() {
    atk_object_set_role(accessible, ATK_ROLE_INFO_BAR)
  }

  /// Moves the keyboard focus to the widget.
  open func focus() {
    guard !isDestroyed else { return }
    if gtk_widget_get_can_focus(focusTarget) != 0 {
      gtk_widget_grab_focus(focusTarget)
    } else if gtk_widget_get_realized(pointer) != 0 {
      gtk_widget_child_focus(pointer, GTK_DIR_TAB_FORWARD)
    } else if let first = pointer.firstTabStop {
      // GTK passes over what is not realized, as all is before its window shows.
      gtk_widget_grab_focus(first)
    }
  }

  /// Takes the widget out of its parent for good, which ends its bindings and those of its children.
  public func destroy() {
    if !isDestroyed { gtk_widget_destroy(pointer) }
  }

  /// The part of a compound widget that takes the keyboard.
  package var focusTarget: UnsafeMutablePointer<GtkWidget> { pointer }

  /// The widget as the class that a GTK function asks for, unchecked: `gtk_entry_set_max_length(entry.cast(), 8)`.
  public func cast<Class>() -> UnsafeMutablePointer<Class> {
    UnsafeMutableRawPointer(pointer).assumingMemoryBound(to: Class.self)
  }

  /// Adds a child to this container. Passing only a temporary wrapper's pointer would let the widget die on the way.
  package func addChild(_ child: Widget) {
    gtk_container_add(cast(), child.pointer)
  }

  package func on(_ signal: String, after: Bool = false, _ action: @escaping Action) {
    GObjectSignal.observe(pointer, signal, after: after, action)
  }

  package func onDestroy(_ action: @escaping Action) {
    destroyHandlers.append(action)
  }

  package func setStyleClass(_ name: String, _ isSet: Bool = true) {
    if !isDestroyed { pointer.setStyleClass(name, isSet) }
  }

  @discardableResult
  package func styled(_ classes: String...) -> Self {
    for name in classes { setStyleClass(name) }
    return self
  }

  private var accessible: UnsafeMutablePointer<AtkObject>? {
    gtk_widget_get_accessible(focusTarget)
  }

  private func didDestroy() {
    isDestroyed = true
    let handlers = destroyHandlers
    destroyHandlers = []
    for handler in handlers { handler() }
    keepAlive = nil
  }
}

/// Makes a visible widget, starting GTK first if nothing has yet.
@MainActor
package func makeWidget(_ make: () -> UnsafeMutablePointer<GtkWidget>?) -> UnsafeMutablePointer<GtkWidget> {
  GtkRuntime.require()
  guard let widget = make() else { preconditionFailure("GTK's constructors abort rather than return null") }
  if !widget.isOfType(gtk_window_get_type()) { gtk_widget_show(widget) }
  return widget
}

extension UnsafeMutablePointer where Pointee == GtkWidget {
  func setStyleClass(_ name: String, _ isSet: Bool) {
    let change = isSet ? gtk_style_context_add_class : gtk_style_context_remove_class
    change(gtk_widget_get_style_context(self), name)
  }
}

extension UnsafeMutablePointer {
  /// A GObject as the class that a function asks for, unchecked. It stands in for C's casting macros.
  public func cast<Class>() -> UnsafeMutablePointer<Class> {
    UnsafeMutableRawPointer(self).assumingMemoryBound(to: Class.self)
  }
}
