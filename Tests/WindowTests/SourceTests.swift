import KnobsDocument
import TestSupport

@testable import KnobsPreferences

/// The file's text beside its rows.
final class SourceTests: WindowCase {
  private func text(in window: Window, of name: String = "a.toml") throws -> String {
    try window.control("Text of " + name).viewText
  }

  private func markedLines(in window: Window, of name: String = "a.toml", among lines: Range<Int32> = 0..<9) throws
    -> [Int32]
  {
    let buffer = gtk_text_view_get_buffer(try window.control("Text of " + name).cast())
    let tag = gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), "theme_selected_bg_color")
    return lines.filter { line in
      var place = GtkTextIter()
      gtk_text_buffer_get_iter_at_line(buffer, &place, line)
      return gtk_text_iter_has_tag(&place, tag) != 0
    }
  }

  private func click(line: Int32, in window: Window) throws {
    let view = try window.control("Text of a.toml")
    point(at: view)
    var (place, area) = (GtkTextIter(), GdkRectangle())
    gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(view.cast()), &place, line)
    gtk_text_view_get_iter_location(view.cast(), &place, &area)
    gtk_text_view_buffer_to_window_coords(view.cast(), GTK_TEXT_WINDOW_WIDGET, 0, area.y + 4, nil, &area.y)
    xdotool("mousemove_relative", "--", "0", "\(area.y - gtk_widget_get_allocated_height(view) / 2)", "click", "1")
  }

  private func listing(_ text: String, as format: ConfigFormat, since old: String? = nil) -> SourceListing {
    let masker = SecretMasker(format: format) { $0.lastKey == "password" }
    return SourceListing(of: Array(text.utf8), typed: nil, since: Array((old ?? text).utf8), masker: masker)
  }

  func testTextFollowsTypingAndOtherProgramsAndTakesNoInput() throws {
    let window = try open("a = 'x'\npassword = 'hunter2'\n", as: "a.toml", at: "a")
    press("ctrl+u")
    try wait { try text(in: window) == "a = 'x'\npassword = ••••••\n" }
    type("yz")
    try wait { try text(in: window).hasPrefix("a = 'yz'\n") }
    press("Escape")
    try write("b = 1\r\na = 'x'\r\n", to: "a.toml")
    try wait { try text(in: window) == "b = 1\na = 'x'\n" }
    press("F6", "Delete", "BackSpace", "ctrl+u", "ctrl+u")
    try wait { try text(in: window) == "b = 1\na = 'x'\n" }
    try write("b = 1\npassword = hunter3\n", to: "a.toml")
    try wait { try text(in: window) == "b = 1\npassword = ••••••\n" }
    XCTAssertEqual(try markedLines(in: window), [1], "the mistake")
  }

  func testFocusedRowHasItsLineMarkedAndALineLeadsToItsRow() throws {
    let window = try open("a = 1\n# b = 2\n\n[t]\n# why\nc = 3\n", as: "a.toml", at: "a")
    press("ctrl+u")
    try wait { try markedLines(in: window) == [0] }
    try click(line: 4, in: window)
    try wait { try markedLines(in: window) == [5] }
    type("4\n")
    wait { read("a.toml")?.hasSuffix("c = 4\n") == true }
    press("F6", "Up", "Up", "Up", "Up", "Return")
    try wait { try markedLines(in: window) == [1] }
    type("7\n")
    wait { read("a.toml")?.contains("b = 7\n") == true }
  }

  func testLinesKeepTheirNumbersAndChangesWhereASecretTakesSeveral() {
    let old = "a = 1\ngone = 1\npassword = \"\"\"\none\ntwo\"\"\"\nz = 1\n"
    let new = "a = 1\npassword = \"\"\"\none\nthree\"\"\"\nz = 1\nnew = 1"
    let listing = listing(new, as: .toml, since: old)
    XCTAssertEqual(listing.lines, ["a = 1", "password = ••••••", "••••••", "••••••", "z = 1", "new = 1"])
    XCTAssertEqual(listing.changes, [1: .removed, 3: .changed, 5: .added])
    XCTAssertEqual(listing.keys.lines(of: ConfigPath([.key("password")])), 1..<4)
  }

  func testEachLineHasItsKeyInEveryFamilyOfFormats() {
    let cases: [(ConfigFormat, String, [String])] = [
      (.json, "{\n\"a\": [1, 2],\n// why\n\"t\": {\n\"b\": 1\n}\n}", ["", "a", "t", "t", "t.b", "t", ""]),
      (.yaml, "l:\n- a: 1\n  b: |\n    x\nz: 1\n", ["l", "l[0].a", "l[0].b", "l[0].b", "z"]),
      (.git, "[s]\nk = 1\nk = 2\n", ["s", "s.k[0]", "s.k[1]"]),
      (.ssh, "Port 1\n\nHost a\n  User b\n", ["Port", "", "Host.a", "Host.a.User"]),
      (.nginx, "http {\n  gzip on;\n}\n", ["http", "http.gzip", "http"]),
      (.shell, "echo hi\nexport A=1\n", ["", "A"]),
    ]
    for (format, text, keys) in cases {
      let listing = listing(text, as: format)
      XCTAssertEqual(listing.lines.indices.map { listing.keys.key(ofLine: $0)?.description ?? "" }, keys, text)
    }
  }

  func testMarkedLineIsInViewWhenALongTextHasBeenLaidOut() throws {
    let window = try open(String(repeating: "# filler\n", count: 20_000) + "z = 1\n", as: "a.toml", at: "z")
    press("ctrl+u")
    let view = try window.control("Text of a.toml")
    let isInView = MainLoop.run(
      until: {
        var (area, line) = (GdkRectangle(), GtkTextIter())
        gtk_text_view_get_visible_rect(view.cast(), &area)
        gtk_text_view_get_line_at_y(view.cast(), &line, area.y, nil)
        return area.y > 20_000 * 10 && gtk_text_iter_get_line(&line) > 19_950
      }, timeout: .seconds(60))
    XCTAssert(isInView)
    XCTAssertEqual(try markedLines(in: window, among: 19_999..<20_001), [20_000])
  }

  func testFocusedRowStaysInViewWhenTheTextTakesHalfOfANarrowWindow() throws {
    let window = try open((0..<12).map { "k\($0) = 'x'\n" }.joined(), as: "a.toml", at: "k0")
    gtk_window_resize(window.cast(), 400, 600)
    wait { gtk_widget_get_allocated_width(window.pointer) < 500 }
    window.reveal(key: try ConfigPath(parsing: "k11"))
    press("ctrl+u")
    let (entry, view) = (try window.control("K11"), try window.control("Text of a.toml"))
    wait {
      var top: Int32 = 0
      gtk_widget_translate_coordinates(entry, view, 0, 0, nil, &top)
      return (-200..<0).contains(top + gtk_widget_get_allocated_height(entry))
    }
  }

  func testReviewShowsAllSinceOpeningThoughItIsSaved() throws {
    let window = try open("a = 1\nb = 1\n", as: "a.toml", at: "a")
    type("2\n")
    wait { read("a.toml") == "a = 2\nb = 1\n" }
    try write("a = 2\nb = 3\n", to: "a.toml")
    wait { window.store.document.plainText.hasSuffix("3\n") }
    press("ctrl+d")
    var sheet: UnsafeMutablePointer<GtkWidget>? { gtk_grab_get_current() }
    wait { sheet != nil }
    XCTAssertEqual(
      sheet?.all(gtk_text_view_get_type()).first?.viewText,
      "@@ -1,2 +1,2 @@\n-a = 1\n-b = 1\n+a = 2\n+b = 3\n")
  }
}
