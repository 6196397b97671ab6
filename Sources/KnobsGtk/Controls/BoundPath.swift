/// A text field for a path, with a button that opens a file chooser.
///
/// Unlike a GtkFileChooserButton it also holds a path that does not exist, is relative or starts with `~`.
public final class BoundPath: Widget, Bindable {
  private let entry: BoundEntry
  private let choosesFolder: Bool

  /// Makes an empty field. With `choosesFolder`, the chooser picks a folder instead of a file.
  public init(choosesFolder: Bool = false) {
    self.choosesFolder = choosesFolder
    entry = BoundEntry()
    super.init(adopting: makeWidget { gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0) })
    setStyleClass("linked")
    gtk_widget_set_hexpand(entry.pointer, 1)
    gtk_widget_set_hexpand(pointer, 0)
    gtk_entry_set_width_chars(entry.cast(), 12)
    gtk_entry_set_max_width_chars(entry.cast(), 20)
    addChild(entry)
    let name = choosesFolder ? "Choose a Folder" : "Choose a File"
    addChild(Button(icon: "document-open-symbolic", name: name) { [weak self] in self?.choose(title: name) })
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
    let path = boundValue.hasPrefix("~/") ? Desktop.homeFolder + boundValue.dropFirst() : boundValue
    FileChooser(title, for: choosesFolder ? .folder : .file, over: self, at: path) { [weak self] in self?.take($0) }
  }

  private func take(_ path: String) {
    boundValue = boundValue.hasPrefix("~/") ? Desktop.abbreviatingHome(path) : path
    binder.committed()
  }
}
