import CGLib
import Dispatch

/// A top-level window. It lives until it is closed.
open class Window: Widget {
  /// Asked when the user closes the window.
  package var mayClose: @MainActor () -> Bool = { true }

  package private(set) lazy var actions: WindowActions = WindowActions(of: self)
  package private(set) lazy var mainMenu: MainMenu = MainMenu(actions: actions)

  private weak var parent: Window?

  /// Makes a window around `content`. It stays hidden until ``present()``.
  public init(title: String, content: Widget? = nil) {
    super.init(adopting: makeWidget { gtk_window_new(GTK_WINDOW_TOPLEVEL) })
    self.title = title
    if let content { addChild(content) }
    GObjectSignal.connect(pointer, "delete-event") { [weak self] _ in
      self?.mayClose() == false
    }
    // An open popover hands the focus back after GTK has cleared it, which would leave a pointer to a freed widget.
    onDestroy { [weak self] in self?.clearFocus() }
  }

  /// The same, with the size that it opens in.
  public convenience init(title: String, width: Int, height: Int, content: Widget? = nil) {
    self.init(title: title, content: content)
    size = (width, height)
  }

  /// What its title bar says.
  public var title: String {
    get { String(borrowing: gtk_window_get_title(cast())) }
    set { if !isDestroyed { gtk_window_set_title(cast(), newValue.showingNUL) } }
  }

  /// Shows the window and brings it to the front.
  public func present() {
    if !isDestroyed { gtk_window_present(cast()) }
  }

  /// Closes the window as its close button does.
  public func close() {
    if !isDestroyed { gtk_window_close(cast()) }
  }

  /// Its size without the frame. It never gets smaller than its content needs.
  public var size: (width: Int, height: Int) {
    get {
      var (width, height): (Int32, Int32) = (0, 0)
      gtk_window_get_size(cast(), &width, &height)
      return (Int(width), Int(height))
    }
    set {
      // X11 has 16 bits for each, and GTK warns of less than 1.
      let sides = [newValue.width, newValue.height].map { Int32(min(max($0, 1), 16_000)) }
      if !isDestroyed { gtk_window_resize(cast(), sides[0], sides[1]) }
    }
  }

  /// Where it is on the screen. Wayland neither tells nor heeds that.
  package var position: (x: Int, y: Int) {
    get {
      var (x, y): (Int32, Int32) = (0, 0)
      gtk_window_get_position(cast(), &x, &y)
      return (Int(x), Int(y))
    }
    set { gtk_window_move(cast(), Int32(clamping: newValue.x), Int32(clamping: newValue.y)) }
  }

  package var isMaximized: Bool { gtk_window_is_maximized(cast()) != 0 }

  /// Without a height, the window is as tall as its content.
  package func setFirstSize(width: Int, height: Int = -1) {
    gtk_window_set_default_size(cast(), Int32(clamping: width), Int32(clamping: height))
  }

  package func setTitleBar(_ bar: TitleBar) {
    gtk_window_set_titlebar(cast(), bar.pointer)
  }

  /// Keeps this window above another, which still takes input, and closes it when that one goes.
  package func float(over parent: Window) {
    guard parent !== self, !parent.isDestroyed, self.parent !== parent else { return }
    gtk_window_set_transient_for(cast(), parent.cast())
    gtk_window_set_position(cast(), GTK_WIN_POS_CENTER_ON_PARENT)
    self.parent = parent
    parent.onDestroy { [weak self, weak parent] in
      if self?.parent === parent { self?.close() }
    }
  }

  /// Takes the keyboard from the control that has it, which commits its edit.
  package func clearFocus() {
    gtk_window_set_focus(cast(), nil)
  }

  /// Calls `action` each time that the user comes to this window from another.
  /// Gives new widgets their places before the next frame would. GTK finds the next one for Tab by those.
  package func layOutNow() {
    if isOnScreen { gtk_container_check_resize(cast()) }
  }

  /// Keeps its modal dialogs from blocking the application's other windows.
  package func keepDialogsToItself() {
    let group = gtk_window_group_new()
    gtk_window_group_add_window(group, cast())
    g_object_unref(group)
  }

  package func onFocusIn(_ action: @escaping Action) {
    on("focus-in-event", action)
  }

  package func onTitleChange(_ action: @escaping Action) {
    on("notify::title", action)
  }

  /// Calls `action` each time that the keyboard has gone to another widget.
  package func onFocusChange(_ action: @escaping Action) {
    on("set-focus", after: true, action)
  }

  /// Brings the window to the front for another process, which hands on its launcher's token if it has one.
  package func raise(token: String) {
    if !token.isEmpty { gtk_window_set_startup_id(cast(), token) }
    // Without the time of a recent event, an X11 window manager takes this for a theft of the focus.
    let time = gtk_widget_get_window(pointer).map(knobs_server_time)
    gtk_window_present_with_time(cast(), time ?? 0)
  }
}

extension Widget {
  /// Keeps this window above another, which takes no input meanwhile.
  func makeModal(over parent: Window) {
    gtk_window_set_transient_for(cast(), parent.cast())
    gtk_window_set_destroy_with_parent(cast(), 1)
    gtk_window_set_modal(cast(), 1)
  }
}
