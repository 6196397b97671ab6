import CGLib

/// A text field for a path, with a button that opens a file chooser.
///
/// Unlike a GtkFileChooserButton it also holds a path that does not exist, is relative or starts with `~`.
public final class BoundPath: Widget, Bindable {
  private let entry: BoundEntry
  private let choosesFolder: Bool
  private var chooser: OpaquePointer?

  /// Makes an empty field. With `choosesFolder`, the chooser picks a folder instead of a file.
  public init(choosesFolder: Bool = false) {
    self.choosesFolder = choosesFolder
    entry = BoundEntry()
    super.init(adopting: makeWidget { gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0) })
    setStyleClass("linked")
    gtk_widget_set_hexpand(entry.pointer, 1)
    gtk_widget_set_hexpand(pointer, 0)
    addChild(entry)
    let name = choosesFolder ? "Choose a Folder" : "Choose a File"
    addChild(Button(icon: "document-open-symbolic", name: name) { [weak self] in self?.choose(title: name) })
    onDestroy { [weak self] in self?.closeChooser() }
  }

  isolated deinit {
    closeChooser()
  }

  /// The keeper of this control's binding.
  public var binder: Binder<String> { entry.binder }

  /// The path.
  public var boundValue: String {
    get { entry.boundValue }
    set { entry.boundValue = newValue }
  }

  package override var focusTarget: UnsafeMutablePointer<GtkWidget> { entry.pointer }

  private func choose(title: String) {
    closeChooser()
    let top = gtk_widget_get_toplevel(pointer).flatMap { gtk_widget_is_toplevel($0) != 0 ? $0 : nil }
    let action = choosesFolder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER : GTK_FILE_CHOOSER_ACTION_OPEN
    guard let chooser = gtk_file_chooser_native_new(title, top?.cast(), action, "_Select", nil) else { return }
    self.chooser = chooser
    let path = boundValue.hasPrefix("~/") ? String(borrowing: g_get_home_dir()) + boundValue.dropFirst() : boundValue
    if path.hasPrefix("/"), g_file_test(path, G_FILE_TEST_EXISTS) != 0 { gtk_file_chooser_set_filename(chooser, path) }
    Signal.connect(UnsafeMutableRawPointer(chooser), "response") { [weak self] emission in
      if emission.integer(at: 0) == GTK_RESPONSE_ACCEPT.rawValue, let picked = gtk_file_chooser_get_filename(chooser) {
        self?.take(String(taking: picked))
      }
      self?.closeChooser()
      return false
    }
    gtk_native_dialog_set_modal(UnsafeMutablePointer(chooser), 1)
    gtk_native_dialog_show(UnsafeMutablePointer(chooser))
  }

  private func take(_ path: String) {
    boundValue = boundValue.hasPrefix("~/") ? Desktop.abbreviatingHome(path) : path
    binder.committed()
  }

  private func closeChooser() {
    guard let chooser else { return }
    self.chooser = nil
    g_object_unref(UnsafeMutableRawPointer(chooser))
  }
}
