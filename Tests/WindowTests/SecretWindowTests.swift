import CGLib
import KnobsDocument
import TestSupport

@testable import KnobsPreferences
@testable import KnobsSession

final class SecretWindowTests: WindowCase {
  /// All text that is shown, is offered as a tooltip, or is read to a screen reader.
  private func texts(in window: Window) -> [String] {
    window.pointer.descendants.flatMap { widget -> [String] in
      var texts = [widget.accessibleName, String(taking: gtk_widget_get_tooltip_text(widget))]
      texts.append(String(borrowing: atk_object_get_description(gtk_widget_get_accessible(widget))))
      if knobs_instance_is(widget, gtk_label_get_type()) != 0 {
        texts.append(String(borrowing: gtk_label_get_text(widget.cast())))
      }
      if knobs_instance_is(widget, gtk_entry_get_type()) != 0 {
        texts.append(String(borrowing: gtk_entry_get_placeholder_text(widget.cast())))
        if gtk_entry_get_visibility(widget.cast()) != 0 { texts.append(widget.entryText) }
      }
      if knobs_instance_is(widget, gtk_text_view_get_type()) != 0 {
        texts.append(widget.viewText)
      }
      return texts
    }
  }

  /// The dialects of INI share their rows, so the window is shown those of one. The commands are tried on all.
  func testNoPageShowsASecretAtAnyPlace() throws {
    let seed = ProcessInfo.processInfo.environment["KNOBS_SEED"].flatMap { Int($0) } ?? 2
    let grammars = ["toml", "json", "yaml", "ini", "env", "shell", "sshd", "nginx", "tmux"]
    for (number, planting) in Planting.all(seed: seed).enumerated() where grammars.contains(planting.format.name) {
      let session = try Workspace(preferences: Observable(AppConfig())).open(
        ConfigFile(write(planting.text, to: "f\(number)")), format: planting.format)
      let window = show(PreferencesWindow(store: session.store, options: WindowOptions(title: "Test")))
      press("ctrl+u")
      wait(for: "the text") { texts(in: window).contains { $0.contains("port") && $0.contains("80") } }
      var shown = texts(in: window)
      for key in session.store.form.settings.compactMap(\.key) {
        _ = window.reveal(key: key)
        settle()
        shown += texts(in: window)
      }
      shown.append(session.store.messages.diff(since: []))
      let about = "seed \(seed), \(planting.format.name):\n\(planting.text)"
      XCTAssertEqual(Set(shown.filter { $0.contains(planting.secret) }), [], about)
      XCTAssertEqual(session.store.form.search(planting.secret).count, 0, about)
      window.destroy()
    }
  }

  func testRowHidesASecretThatAnotherProgramPutsIntoIt() throws {
    let window = try open("url = 'pg://h'\npin_password = 1234\n", as: "a.toml", at: "url")
    XCTAssert(texts(in: window).contains("pg://h") && !texts(in: window).contains("1234"))
    try write("url = 'pg://u:hunter2@h'\npin_password = 1234\n", to: "a.toml")
    try wait { try window.control("URL").entryText == "pg://u:hunter2@h" }
    settle()
    XCTAssertFalse(texts(in: window).contains { $0.contains("hunter2") })
    click(try window.control("Pin Password"))
    press("ctrl+a")
    type("77\n")
    wait { read("a.toml")?.hasSuffix("pin_password = 77\n") == true }
  }
}
