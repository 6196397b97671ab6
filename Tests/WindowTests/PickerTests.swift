import CGLib
import KnobsDocument
import TestSupport

@testable import KnobsDescription
@testable import KnobsPreferences
@testable import KnobsSession

/// What a row offers for its text, and how it says what it knows.
final class PickerTests: WindowCase {
  func testPickedColourIsSpelledAsTheFileDoes() throws {
    let window = try open("[colors]\nforeground=dcdccc\n# background=<none>\n", as: "a.ini", at: "colors.foreground")
    for (title, result) in [("Foreground", "foreground=ff8000\n"), ("Background", "\nbackground=ff8000\n")] {
      click(try window.control("Choose " + title))
      let dialog = try activeDialog()
      var color = GdkRGBA(red: 1, green: 0.5, blue: 0, alpha: 1)
      gtk_color_chooser_set_rgba(OpaquePointer(dialog), &color)
      click(gtk_dialog_get_widget_for_response(dialog.cast(), GTK_RESPONSE_OK.rawValue))
      wait { read("a.ini")?.contains(result) == true }
    }
  }

  func testPickedFontKeepsTheFilesSpellingAndItsFallbacks() throws {
    let window = try open("font=monospace:size=8:antialias=false, Emoji\n", as: "a.ini", at: "font")
    press("Tab", "space")
    let dialog = try activeDialog()
    gtk_font_chooser_set_font(OpaquePointer(dialog), "Cantarell Bold 12")
    click(gtk_dialog_get_widget_for_response(dialog.cast(), GTK_RESPONSE_OK.rawValue))
    wait { read("a.ini") == "font=Cantarell:size=12:style=Bold:antialias=false, Emoji\n" }
    XCTAssert(window.store.state.value.canUndo)
  }

  func testEachSpellingOfAColourComesBack() {
    let cases = [
      "dcdccc": "ff8000", "#ABCDEF": "#FF8000", "0x1d1f21": "0xff8000", "#abc": "#ff8000", "#11223344": "#ff8000ff",
      "282a36dd": "ff8000ff", "rgb(1, 2, 3)": "rgb(255, 128, 0)", "rgba(1,2,3,0.5)": "rgba(255,128,0,1.0)",
      "1,2,3": "255,128,0",
    ]
    for (old, new) in cases {
      let spelling = ColorNotation(of: old)
      XCTAssertEqual(spelling?.text(ofPicked: "#ff8000"), new)
      let shown = ColorNotation.forPicker(old) ?? ""
      if old != "#abc" { XCTAssertEqual(spelling?.text(ofPicked: shown), old) }
    }
    for text in ["0xff112233", "red", "12345", "300,1,1", "#ggg", ""] { XCTAssertNil(ColorNotation(of: text), text) }
  }

  func testEachSpellingOfAFontComesBack() {
    let font = FontNotation.Font(family: "Fira Code", style: "Bold", face: "Bold", points: 10.5)
    let cases = [
      "Monospace 8": "Fira Code Bold 10.5", "pango:DejaVu Sans, Icons 8": "pango:Fira Code, Icons 10.5",
      "monospace": "Fira Code", "'A B', monospace": "'Fira Code', monospace",
      "xft:Mono-9": "xft:Fira Code-10.5:style=Bold", "A:pixelsize=9:weight=light": "Fira Code:size=10.5:style=Bold",
    ]
    for (old, new) in cases {
      XCTAssertEqual(FontNotation(of: old, isFamily: false)?.text(of: font, replacing: old), new)
    }
    XCTAssertEqual(FontNotation(of: "Exo 2", isFamily: true), .family)
    for text in ["/usr/share/a.ttf", "-misc-fixed-*", "$font", "12", "yes"] {
      XCTAssertNil(FontNotation(of: text, isFamily: false), text)
    }
  }

  func testOnlyWhatIsAColourAFontOrAPathGetsAPicker() throws {
    let text = """
      commit=abcdef\nbg=112233\nfont_size=12\nfont_style=Bold\ngtk-font-name=Sans 9\nlog=./a.log\nkey_file=\n
      """
    let controls = try open(text, as: "a.ini").store.form.settings.map(\.control.name)
    XCTAssertEqual(controls, ["text", "color", "number", "text", "font", "path", "path"])
  }

  func testChoicesAreReadFromACommentButNotFromProse() throws {
    let lists = [
      "Shape, one of: block, beam or bar", "block | beam | bar", "The shape (block/beam/bar)",
      "Possible values: \"block\", \"beam\", \"bar\".", "Can be block (default), beam, or\nbar",
      "Shapes:\n- block: a box\n- beam: a line\n- bar", "Options are 'block', 'beam' and 'bar', etc.",
    ]
    for comment in lists {
      XCTAssertEqual(CommentChoiceParser.choices(in: comment, example: "block"), ["block", "beam", "bar"], comment)
    }
    let prose = [
      "If set to block, the cursor is a box", "Size, colour and shape of the cursor", "See /usr/share/block/a",
      "Other options, such as the size, follow", "Note: slow\nWarning: untested",
    ]
    for comment in prose { XCTAssertEqual(CommentChoiceParser.choices(in: comment, example: "block"), [], comment) }

    _ = try open("# yes, no or ask\nconfirm=no\n", as: "a.ini", at: "confirm")
    press("alt+Down", "End", "Return")
    wait { read("a.ini")?.hasSuffix("confirm=ask\n") == true }
  }

  func testChoicesOfACommentKeepTheirTypesAndRefuseNothing() throws {
    let text =
      "# Values: true, false, auto\ntri: true\n# One of 1, 2, 3\nretries: 2\n# Such as 100, 200 or 300\nms: 200\n"
    let store = try open(text, as: "a.yaml", at: "tri").store
    XCTAssertEqual(store.form.settings.map(\.control.name), ["combo", "combo", "number"])
    for (key, line) in [("End", "tri: auto\n"), ("Up", "tri: false\n")] {
      press("alt+Down", key, "Return")
      wait { read("a.yaml")?.contains(line) == true }
    }
    XCTAssertEqual(try store.form.settings[0].value(of: "auto", from: .argument), .string("auto"))
    XCTAssertEqual(try store.form.settings[1].value(of: "5", from: .argument), .integer(5))
  }

  func testWindowThatOpensAtARowHasTheKeyboardInItsControl() throws {
    let rows: [PartialKeyPath<AppConfig>] = [\.appearance.style, \.appearance.theme, \.editing.save]
    for keyPath in rows {
      let (store, window) = try open(nil, at: keyPath)
      let title = try XCTUnwrap(store.core.form.route(to: keyPath)?.setting?.title)
      XCTAssert(try window.control(title).descendants.contains(gtk_window_get_focus(window.cast())), title)
      window.destroy()
    }
  }

  func testStrayEnterInAWindowThatHasJustOpenedResetsNothing() throws {
    let window = try open("a = 'x'\n", as: "a.toml")
    press("Return")
    wait { window.hasControl("Copy Key") }
    XCTAssertEqual(window.store.document.plainText, "a = 'x'\n")
  }

  func testControlsStartOnOneLineAndALongTextGetsTheWholeWidth() throws {
    let command = String(repeating: "word ", count: 12)
    let text = "a = 'x'\n# Runs at the start\nb = '\(command)'\nc = 1\n# One of: x, y, z\nd = 'x'\ne = '#102030'\n"
    let window = try open(text, as: "a.toml", at: "a")
    point(at: try window.control("E"))
    XCTAssertEqual(Set(try ["A", "C", "D", "E"].map { origin(of: try window.control($0), in: window).x }).count, 1)
    XCTAssertGreaterThan(gtk_widget_get_allocated_width(try window.control("B")), 600)
  }

  func testMoreUnfoldsUnderTheControlAndLeavesItWhereItIs() throws {
    let window = try open("# \(String(repeating: "word ", count: 90))end\nk = 'v'\n", as: "a.toml", at: "k")
    let field = try window.control("K")
    point(at: field)
    let before = origin(of: field, in: window)
    press("shift+Tab", "shift+Tab", "Return")
    wait { window.shownTexts.contains { $0.hasSuffix("word end") } }
    point(at: field)
    XCTAssert(origin(of: field, in: window) == before)
  }

  private func origin(of widget: UnsafeMutablePointer<GtkWidget>, in window: Widget) -> (x: Int32, y: Int32) {
    var (x, y): (Int32, Int32) = (0, 0)
    gtk_widget_translate_coordinates(widget, window.pointer, 0, 0, &x, &y)
    return (x, y)
  }

  func testStatesAreShownByTheLookAndATrailingCommentInWords() throws {
    let text = "# dpi = 96\n# The palette\nl = [\n  '#000000', # black\n]\n# Above\nn = 1 # behind\n"
    let window = try open(text, as: "a.toml", at: "n")
    XCTAssert(window.shownTexts.contains("behind\nAbove"))
    XCTAssertFalse(window.shownTexts.contains { $0.contains("Commented out") })
    let said = atk_object_get_description(gtk_widget_get_accessible(try window.control("DPI")))
    XCTAssertEqual(String(borrowing: said), "Commented out")
    XCTAssert(window.reveal(key: try ConfigPath(parsing: "l[0]")))
    wait { window.shownTexts.contains("black") && !window.shownTexts.contains("Item 1") }
  }
}
