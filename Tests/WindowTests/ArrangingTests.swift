import KnobsDocument
import TestSupport

@testable import KnobsPreferences

/// Moving, adding and naming items and sections.
final class ArrangingTests: WindowCase {
  private func handles(in window: Window) -> [UnsafeMutablePointer<GtkWidget>] {
    window.pointer.descendants.filter { $0.isShown && $0.accessibleName == "Drag to Move" }
  }

  private func drag(_ source: Int, to target: Int, isBelow: Bool, in window: Window) {
    let handles = handles(in: window)
    point(at: handles[source])
    xdotool("mousedown", "1", "mousemove_relative", "20", "0")
    xdotool("mousemove_relative", "5", "0")
    wait { DragHandle.dragged != nil }
    point(at: handles[target])
    xdotool("mousemove_relative", "--", "0", isBelow ? "8" : "-8")
    wait { window.pointer.descendants.contains { $0.hasStyle(isBelow ? "knobs-drop-below" : "knobs-drop-above") } }
    xdotool("mouseup", "1")
  }

  func testDraggedItemTakesItsCommentAlongAsOneStep() throws {
    let text = "l = [\n  'a', # one\n  'b',\n  'c',\n]\n"
    let window = try open(text, as: "a.toml", at: "l[0]")
    drag(0, to: 2, isBelow: true, in: window)
    wait { read("a.toml") == "l = [\n  'b',\n  'c',\n  'a', # one\n]\n" }
    press("ctrl+z")
    wait { read("a.toml") == text }
    drag(2, to: 1, isBelow: false, in: window)
    wait { read("a.toml") == "l = [\n  'a', # one\n  'c',\n  'b',\n]\n" }
  }

  func testHostsAndTheItemsOfABoundListAreDraggedToo() throws {
    let window = try open("Host a\n  Port 1\nHost b\n  Port 2\n", as: "ssh_config", at: "Host.a")
    drag(1, to: 0, isBelow: false, in: window)
    wait { read("ssh_config") == "Host b\n  Port 2\nHost a\n  Port 1\n" }
    let items = Observable(["a", "b", "c"])
    let list = BoundItems(new: "") { BoundLabel($0.value) }
    list <-> items
    drag(0, to: 1, isBelow: true, in: show(controls: list))
    wait { items.value == ["b", "a", "c"] }
  }

  func testDraggingToTheEdgeScrollsALongList() throws {
    let window = try open("l = [\((0..<100).map(String.init).joined(separator: ", "))]\n", as: "a.toml", at: "l[0]")
    point(at: handles(in: window)[0])
    xdotool("mousedown", "1", "mousemove_relative", "20", "0")
    xdotool("mousemove_relative", "5", "0")
    wait { DragHandle.dragged != nil }
    point(at: window.pages.pointer)
    xdotool("mousemove_relative", "0", "\(gtk_widget_get_allocated_height(window.pages.pointer) / 2 - 30)")
    wait { window.pages.rows.contains { $0.setting.position?.index == 30 } }
    point(at: window.pages.pointer)
    xdotool("mousemove_relative", "2", "0")
    xdotool("mouseup", "1")
    wait { read("a.toml")?.hasPrefix("l = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12,") == true }
  }

  func testKeyboardStaysOnTheButtonThatMovesAnItemAlsoAtTheEnd() throws {
    let window = try open("l = ['a', 'b', 'c', 'd']\n", as: "a.toml", at: "l[0]")
    gtk_widget_grab_focus(try window.control("Move Item 1 Down"))
    press("space", "space", "space", "space", "space", "ctrl+s")
    wait { read("a.toml") == "l = ['b', 'c', 'd', 'a']\n" }
    press("shift+Tab", "space", "space", "ctrl+s")
    wait { read("a.toml") == "l = ['b', 'a', 'c', 'd']\n" }
  }

  func testSectionIsAddedInOneStepAndTakesItsFirstKeyAtOnce() throws {
    let cases = [
      ("a.toml", "a = 1\n", "a = 1\n\n[s]\nk = \"v\"\n"), ("kwinrulesrc", "a=1\n", "a=1\n\n[s]\nk=v\n"),
      ("a.json", #"{"a": 1}"#, #"{"a": 1, "s": {"k": "v"}}"#), ("a.yaml", "a: 1\n", "a: 1\ns:\n  k: v\n"),
    ]
    for (name, text, result) in cases {
      let window = try open(text, as: name, at: "a")
      click(try window.control("New Key in General"))
      type("s")
      click(try window.control("Add Section to General"))
      type("k\nv\n")
      wait { read(name) != text && window.shownTexts.contains("Saved") }
      XCTAssertEqual(read(name), result)
      window.destroy()
    }
  }

  func testSectionsAreOfferedOnlyWhereTheFormatHasThem() throws {
    let cases = [("a.env", "A=1\n", false), ("ssh_config", "Port 1\n", false), ("a.ini", "a=1\n", true)]
    for (name, text, isOffered) in cases {
      let window = try open(text, as: name)
      XCTAssertEqual(window.store.model?.setting(at: .root)?.takesSections, isOffered, name)
    }
    let git = try open("[a]\nb = 1\n", as: ".gitconfig")
    git.pages.turn(by: -1)
    wait { git.shownTexts.contains("Add Section") && !git.shownTexts.contains("Add Key") }
  }

  func testNewItemHasTheRowsOfTheOneBeforeAndIsNamedByItsContent() throws {
    let text = "[[s]]\nname = 'a'\nport = 1\n"
    let window = try open(text, as: "a.toml", at: "s[0]")
    click(try window.control("Add to S"))
    type("b\n")
    click(try window.control("Port"))
    type("2\n")
    wait { read("a.toml")?.hasSuffix("port = 2\n") == true }
    press("alt+Left")
    wait { Set(window.shownTexts).isSuperset(of: ["a", "b"]) }
    XCTAssertFalse(window.shownTexts.contains { $0.hasPrefix("Item") })
    XCTAssertNoThrow(try window.control("Move b Up"))
  }
}
