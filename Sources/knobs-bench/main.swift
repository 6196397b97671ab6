import CGLib
import Glibc
import KnobsDocument
import KnobsPreferences

// What scripts/bench cannot measure from outside. It prints one time to a line.

/// Nanoseconds for one update between two linked models, from each side in turn.
@MainActor
func measureLink() {
  let count = 1_000_000
  let (left, right) = (Observable(0), Observable(0))
  left <-> right
  let start = g_get_monotonic_time()
  for number in 1...count { (number.isMultiple(of: 2) ? left : right) <~ number }
  print(Double(g_get_monotonic_time() - start) * 1000 / Double(count))
  if left.value != right.value { exit(EXIT_FAILURE) }
}

/// Milliseconds from each key press in the window of a file until it is laid out and ready to be drawn.
///
/// The keys go to the row of `key`, or without one to the search.
@MainActor
func measureKeys(_ text: String, file: String, key: ConfigPath?) {
  let store = Store(file: ConfigFile(file), format: ConfigFormat(path: file) ?? .json)
  store.saving <~ .manually
  store.start(model: FileModel(store: store, schema: nil, masksSecrets: true), isLive: false)
  let window = PreferencesWindow(store: store, options: WindowOptions(title: "Bench", about: nil))
  if let key { window.reveal(key: key) }
  window.present()
  func rest(milliseconds: Int) {
    var isOver = false
    let delay = Delay()
    delay.schedule(milliseconds: milliseconds) { isOver = true }
    withExtendedLifetime(delay) { MainQueue.run { isOver } }
  }
  rest(milliseconds: 1500)
  for character in text.unicodeScalars {
    let start = g_get_monotonic_time()
    guard let event = gdk_event_new(GDK_KEY_PRESS), let surface = gtk_widget_get_window(window.pointer) else { return }
    g_object_ref(UnsafeMutableRawPointer(surface))
    (event.pointee.key.window, event.pointee.key.keyval) = (surface, gdk_unicode_to_keyval(character.value))
    gdk_event_set_device(event, gdk_seat_get_keyboard(gdk_display_get_default_seat(gdk_display_get_default())))
    gtk_main_do_event(event)
    gdk_event_free(event)
    gtk_container_check_resize(window.cast())
    print(Double(g_get_monotonic_time() - start) / 1000)
    rest(milliseconds: 120)
  }
  if let key, store.state.value.values[key] != .string(text) { exit(EXIT_FAILURE) }
}

let words: [String] = Array(CommandLine.arguments.dropFirst())
switch (words.first, words.count) {
case ("link", 1): measureLink()
case ("keys", 3...4):
  measureKeys(words[1], file: words[2], key: words.dropFirst(3).first.flatMap { try? ConfigPath(parsing: $0) })
default:
  printError("Usage: knobs-bench link | keys TEXT FILE [KEY]")
  exit(2)
}
