import KnobsDocument
import TestSupport

@testable import KnobsPreferences

/// A user who presses and clicks whatever there is, with real input.
final class RandomUserTests: WindowCase {
  private static let schema = #"""
    {"properties": {
      "name": {"type": "string", "minLength": 1}, "port": {"type": "integer", "minimum": 1, "maximum": 999},
      "on": {"type": "boolean", "default": true}, "mode": {"enum": ["a", "b"], "default": "a"},
      "size": {"anyOf": [{"type": "integer"}, {"type": "string"}]},
      "tags": {"type": "array", "items": {"type": "string"}, "uniqueItems": true}}}
    """#

  private let texts = ["7", "abc", "0", "99999999999999999999", "a b", "b_b", "#x", "'", "-", "1.5", "é", "name"]
  private let keys = [
    "Tab", "Tab", "shift+Tab", "Return", "Return", "Escape", "BackSpace", "Up", "ctrl+z", "ctrl+shift+z", "alt+Left",
    "ctrl+Next", "ctrl+s",
  ]

  private var refusals = 0

  func testTOMLUnderASchema() throws {
    try write(Self.schema, to: "schema.json")
    let text = "# top\n\nname = 'n' # who\nport = 0x50\ntags = [\n  'x', # first\n  'y',\n]\n"
    try use(
      text, as: "a.toml", seed: 1,
      reader: ["/usr/bin/python3", "-c", "import tomllib; tomllib.load(open('a.toml', 'rb'))"])
  }

  func testYAML() throws {
    let text = "# top\n\nname: \"n\" # who\nport: 80\nfast: yes\nlist:\n- 1 # first\n- b\nt:\n    k: v\n"
    try use(
      text, as: "a.yaml", seed: 2, reader: ["/usr/bin/python3", "-c", "import yaml; yaml.safe_load(open('a.yaml'))"])
  }

  func testGitConfig() throws {
    let text =
      "# top\n\n[core]\n\tbare = false ; why\n\t# depth = 3\n\tn = 5\n[user]\n\tname = \"A B\"\n\tr = 1\n\tr = 2\n"
    try use(text, as: ".gitconfig", seed: 3, reader: ["git", "config", "-f", ".gitconfig", "--list"])
  }

  private func use(_ original: String, as name: String, seed: Int, reader: [String]) throws {
    let environment = ProcessInfo.processInfo.environment
    var random = SeededGenerator(seed: seed + (environment["KNOBS_SEED"].flatMap { Int($0) } ?? 0))
    let window = try open(original, as: name)
    var versions: Set = [original]
    for step in 0..<250 {
      act(in: window, &random)
      if window.pointer.descendants.contains(where: { $0.isShown && $0.hasStyle("knobs-problem") }) { refusals += 1 }
      XCTAssertEqual(takeWarnings(), [], "step \(step)")
      guard step % 5 == 4 else { continue }
      try window.store.flush()
      let text = try XCTUnwrap(read(name))
      XCTAssert(text.hasPrefix("# top\n"), "step \(step): \(text)")
      if versions.insert(text).inserted { XCTAssertEqual(run(reader).errors, "", "step \(step): \(text)") }
    }
    XCTAssertGreaterThan(versions.count, 5, "The user changed too little")
    XCTAssertGreaterThan(refusals, 0, "The user met no refusal")
    press("Escape", "Escape")
    for _ in 0..<250 where window.store.state.value.canUndo { press("ctrl+z") }
    try window.store.flush()
    XCTAssertEqual(read(name), original)
  }

  private func act(in window: PreferencesWindow, _ random: inout SeededGenerator) {
    switch random.below(10) {
    case 0...3:
      let targets = targets(in: window)
      guard !targets.isEmpty else { return press("Escape") }
      let target = Widget(adopting: random.pick(targets))
      click(target.pointer)
      guard window.isTypedInto, random.below(3) > 0 else { return }
      press("ctrl+a")
      type(random.pick(texts) + random.pick(["", "\n"]))
    case 4:
      if window.isTypedInto { type(random.pick(texts)) }
    default:
      press(random.pick(keys))
    }
  }

  /// What can be clicked: in the open menu if there is one, and else on the page.
  private func targets(in window: PreferencesWindow) -> [UnsafeMutablePointer<GtkWidget>] {
    let area = gtk_grab_get_current() ?? window.pages.pointer
    let types = [gtk_button_get_type(), gtk_entry_get_type(), gtk_switch_get_type()]
    return types.flatMap(area.all).filter { widget in
      var (x, y): (Int32, Int32) = (0, 0)
      gtk_widget_translate_coordinates(widget, window.pages.pointer, 0, 0, &x, &y)
      let isInView = y >= 0 && y + 40 < gtk_widget_get_allocated_height(window.pages.pointer)
      return widget.isShown && gtk_widget_is_sensitive(widget) != 0 && isInView
    }
  }
}
