import TestSupport

/// How the real binary behaves as a part of a desktop.
final class DesktopTests: SessionCase {
  private var isDark: Bool {
    let grey = run(["sh", "-c", "import -window $(xdotool getwindowfocus) -colorspace Gray -format '%[fx:mean]' info:"])
      .output
    return Double(grey) ?? 1 < 0.5
  }

  func testOpeningAFileAgainRaisesItsWindowWithOrWithoutASessionBus() throws {
    try write("a = 1\n[t]\nb = 2\n", to: "a.toml")
    symlink("a.toml", path("link.toml"))
    for environment in [[:], ["DBUS_SESSION_BUS_ADDRESS": "disabled:", "NO_AT_BRIDGE": "1"]] {
      let first = launch("a.toml", environment: environment)
      let other = launch(environment: environment)
      XCTAssertEqual(run([product("knobs"), "link.toml", "--key", "t.b"], environment: environment).status, 0)
      waitForFocus(of: first)
      press("Up")
      close(first)
      other.signal(SIGKILL)
      wait { !other.isRunning }
    }
    XCTAssertEqual(read("a.toml"), "a = 1\n[t]\nb = 4\n")
  }

  func testSizeAndPageAreRememberedAndANarrowWindowFoldsItsSidebar() throws {
    try write("a = 'x'\n[second]\nlong_name_of_a_key = 'y'\n", to: "a.toml")
    let first = launch("a.toml")
    run(["xdotool", "getwindowfocus", "windowsize", "360", "600"])
    click("Show Pages")
    click("Second")
    see("Long Name of a Key")
    XCTAssertFalse(nodes.contains { $0.name == "Pages" })
    close(first)
    let second = launch("a.toml")
    see("Long Name of a Key")
    let geometry = run(["xdotool", "getwindowfocus", "getwindowgeometry"]).output
    XCTAssert(geometry.contains("360x600"), geometry)
    close(second)
  }

  func testSystemStyleFollowsGNOMEsColourScheme() throws {
    let environment = ["GSETTINGS_BACKEND": "keyfile"]
    let choose = {
      self.run(["gsettings", "set", "org.gnome.desktop.interface", "color-scheme", $0], environment: environment)
    }
    XCTAssertEqual(choose("prefer-dark").errors, "")
    let knobs = launch(environment: environment)
    wait { isDark }
    _ = choose("default")
    wait { !isDark }
    close(knobs)
  }

  func testSystemStyleFollowsThePortalsColourScheme() {
    let script = """
      import signal
      from gi.repository import Gio, GLib
      path, name = "/org/freedesktop/portal/desktop", "org.freedesktop.portal.Settings"
      xml = f"<node><interface name='{name}'><method name='Read'><arg type='s'/><arg type='s'/><arg type='v' direction='out'/></method></interface></node>"
      bus = Gio.bus_get_sync(Gio.BusType.SESSION)
      answer = lambda *call: call[-1].return_value(GLib.Variant("(v)", [GLib.Variant("v", GLib.Variant("u", 1))]))
      bus.register_object(path, Gio.DBusNodeInfo.new_for_xml(xml).interfaces[0], answer)
      light = GLib.Variant("(ssv)", ["org.freedesktop.appearance", "color-scheme", GLib.Variant("u", 2)])
      GLib.unix_signal_add(0, signal.SIGUSR1, lambda: bus.emit_signal(None, path, name, "SettingChanged", light))
      Gio.bus_own_name_on_connection(bus, "org.freedesktop.portal.Desktop", 0, lambda *_: print(flush=True))
      GLib.MainLoop().run()
      """
    let portal = start(["/usr/bin/python3", "-c", script])
    wait { !portal.output.isEmpty }
    let knobs = launch()
    wait { isDark }
    portal.signal(SIGUSR1)
    wait { !isDark }
    close(knobs)
  }

  /// The compositor is a window of the X server, from which it gets real keys and clicks.
  func testEditsAreTypedAndDraggedUnderWayland() throws {
    let options = ["--backend=x11-backend.so", "--use-pixman", "--socket=knobs-test", "--shell=kiosk-shell.so"]
    let weston = start(["weston", "--width=800", "--height=600"] + options)
    wait { access((ProcessInfo.processInfo.environment["XDG_RUNTIME_DIR"] ?? "") + "/knobs-test", F_OK) == 0 }
    try write("l = ['a', 'b']\n", to: "a.toml")
    let knobs = launch(
      command: [product("knobs"), "a.toml", "--key", "l[0]"],
      environment: ["GDK_BACKEND": "wayland", "WAYLAND_DISPLAY": "knobs-test", "DISPLAY": ""], isOnX11: false)
    see("Move Item 2 Up")
    let screen = run(["xdotool", "getactivewindow"]).output.trimmingCharacters(in: .newlines)
    type("Hi!\n")
    wait { read("a.toml") == "l = ['Hi!', 'b']\n" }

    let handles = nodes.filter { $0.name == "Drag to Move" }
    XCTAssertEqual(handles.count, 2)
    // The compositor learns where the pointer is only when that enters it.
    xdotool("mousemove", "0", "0")
    xdotool("mousemove", "--window", screen, "\(handles[0].x)", "\(handles[0].y)", "mousedown", "1")
    let bottom = handles[1].y + 14
    for height in stride(from: handles[0].y, through: bottom, by: 4) {
      xdotool("mousemove", "--window", screen, "\(handles[0].x)", "\(height)", "sleep", "0.02")
    }
    xdotool("mouseup", "1")
    wait { read("a.toml") == "l = ['b', 'Hi!']\n" }
    // After a drag, this compositor gives the keyboard back only for a click.
    xdotool("click", "1")
    press("ctrl+w")
    wait { !knobs.isRunning }
    XCTAssertEqual(knobs.status, 0, knobs.errors)
    weston.signal(SIGTERM)
    wait { !weston.isRunning }
  }

  func testFileThatIsDroppedOnTheWindowOpens() throws {
    let source = """
      import gi, sys
      gi.require_version("Gtk", "3.0")
      from gi.repository import Gdk, Gtk
      window = Gtk.Window(default_width=60, default_height=60, decorated=False)
      window.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, None, Gdk.DragAction.COPY)
      window.drag_source_add_uri_targets()
      window.connect("drag-begin", lambda *_: print(flush=True))
      window.connect("drag-data-get", lambda _, __, data, *rest: data.set_uris(["file://" + sys.argv[1]]))
      window.move(0, 0)
      window.show()
      Gtk.main()
      """
    let knobs = launch()
    let dragger = start(["/usr/bin/python3", "-c", source, try write("dropped_key = 1\n", to: "a.toml")])
    waitForFocus(of: dragger)
    xdotool("mousemove", "20", "20", "mousedown", "1", "mousemove", "40", "40")
    wait { !dragger.output.isEmpty }
    for x in ["600", "610", "620"] { xdotool("mousemove", x, "500", "sleep", "0.2") }
    xdotool("mouseup", "1")
    see("Dropped Key")
    knobs.signal(SIGTERM)
    expectCleanExit(of: knobs)
  }

  func testNoControlInTheAccessibilityTreeLacksAName() throws {
    let schema = #"""
      {"properties": {"union": {"type": ["string", "array"]}, "choice": {"enum": [1, 2, 3, 4]}, "few": {"enum": ["a", "b"], "default": "a"},
       "ink": {"format": "color", "type": "string"}, "file": {"type": "string"}, "token": {"type": "string"}, "n": {"type": "integer"},
       "items": {"type": "array", "items": {"type": "object"}}, "map": {"type": "object"}}}
      """#
    try write(schema, to: "d/schema.json")
    try write(#"{"n": "bad", "items": [{}], "map": {"text": "a\nb"}}"#, to: "d/a.json")
    knobs("set", "-f", "d/a.json", "few", "b")
    let pages = Array(repeating: "ctrl+Next", count: 4)
    for knobs in [{ self.launch() }, { self.launch("d/a.json") }].lazy.map({ $0() }) {
      for key in pages + ["F10", "Escape", "ctrl+f", "Escape", "ctrl+question", "Escape", "ctrl+h", "Escape"] {
        press(key)
        var controls: [Node] = []
        wait {
          controls = nodes.filter {
            ($0.isFocusable || $0.role.contains("button")) && !["scroll pane", "list box"].contains($0.role)
          }
          return controls.count > 5
        }
        XCTAssertEqual(controls.filter(\.name.isEmpty).map(\.role), [], "after \(key)")
      }
      knobs.signal(SIGTERM)
      expectCleanExit(of: knobs)
    }
  }
}
