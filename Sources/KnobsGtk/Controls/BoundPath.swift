import KnobsGLib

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
    super.init(adopting: makeBox())
    setStyleClass("linked")
    gtk_widget_set_hexpand(entry.pointer, 1)
    gtk_widget_set_hexpand(pointer, 0)
    addChild(entry.sized(characters: 20))
    let name = choosesFolder ? ControlStrings.chooseFolder : ControlStrings.chooseFile
    let button = Button(icon: "document-open-symbolic", name: name)
    button.onClick { [weak self] in self?.choose(title: name) }
    addChild(button)
  }

  /// Binds this control to a model, and suppresses echoes.
  public var binder: Binder<String> { entry.binder }

  /// The path.
  public var boundValue: String {
    get { entry.boundValue }
    set { entry.boundValue = newValue }
  }

  package override var focusTarget: UnsafeMutablePointer<GtkWidget> { entry.pointer }

  package func setPlaceholder(_ text: String) {
    entry.setPlaceholder(text)
  }

  private var isAbbreviated: Bool { boundValue.hasPrefix("~/") }

  private func choose(title: String) {
    let path = isAbbreviated ? Folders.home + boundValue.dropFirst() : boundValue
    let purpose: FileChooser.Purpose = choosesFolder ? .folder : .file
    FileChooser(title, for: purpose, over: self, at: path) { [weak self] in
      self?.take($0)
    }
  }

  private func take(_ path: String) {
    boundValue = isAbbreviated ? Folders.abbreviatingHome(path) : path
    binder.committed()
  }
}
