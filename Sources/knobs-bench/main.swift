import CGLib
import Glibc
import KnobsApp
import KnobsCommands
import KnobsDocument
import KnobsGLib
import KnobsPreferences
import KnobsPrograms
import KnobsSession

// What scripts/bench cannot measure from outside. It prints one time to a line.

/// Nanoseconds for one update between two linked models, from each side in turn.
@MainActor
func measureLink() {
  let count = 1_000_000
  let (left, right) = (Observable(0), Observable(0))
  left <-> right
  let stopwatch = Stopwatch()
  for number in 1...count { (number.isMultiple(of: 2) ? left : right) <~ number }
  print(stopwatch.elapsed / .nanoseconds(count))
  if left.value != right.value { exit(EXIT_FAILURE) }
}

/// Milliseconds from each key press in the window of a file until it is laid out and ready to be drawn.
///
/// The keys go to the row of `key`, or without one to the search.
@MainActor
func measureKeys(_ text: String, file: String, key: ConfigPath?) throws {
  let source = try makeWorkspace(isLive: false).open(ConfigFile(file))
  let store = source.store
  store.saveMode <~ .manually
  let window = PreferencesWindow(store: store, options: WindowOptions(title: "Bench"))
  if let key { window.reveal(key: key) }
  window.present()
  rest(milliseconds: 1500)
  for character in text.unicodeScalars {
    let stopwatch = Stopwatch()
    press(character, in: window.pointer)
    gtk_container_check_resize(window.cast())
    print(stopwatch.elapsed / .milliseconds(1))
    rest(milliseconds: 120)
  }
  if let key, store.state.value.values[key] != .string(text) { exit(EXIT_FAILURE) }
}

/// The same for the search of the home window, or the longest stall before the next key if that is longer.
@MainActor
func measureHome(_ text: String) throws {
  let start = OneShotTimer()
  start.schedule(milliseconds: 1500) {
    guard let application = g_application_get_default(),
      let window: UnsafeMutablePointer<GtkWidget> = gtk_application_get_active_window(application.cast())?.cast()
    else { exit(EXIT_FAILURE) }
    for character in text.unicodeScalars {
      let stopwatch = Stopwatch()
      press(character, in: window)
      gtk_container_check_resize(window.cast())
      var longest = stopwatch.elapsed
      while stopwatch.elapsed < .milliseconds(120) {
        let turn = Stopwatch()
        if g_main_context_iteration(nil, 0) == 0 { usleep(500) }
        longest = max(longest, turn.elapsed)
      }
      print(longest / .milliseconds(1))
    }
    exit(EXIT_SUCCESS)
  }
  try withExtendedLifetime(start) { try AppWindows.run(Arguments()) }
}

/// The longest time, in milliseconds, for which the window does not answer while a value is typed and saved.
@MainActor
func measureEdit(file: String, key: ConfigPath) throws {
  let source = try makeWorkspace(isLive: true).open(ConfigFile(file))
  let window = PreferencesWindow(store: source.store, options: WindowOptions(title: "Bench"))
  window.reveal(key: key)
  window.present()
  rest(milliseconds: 2500)
  let value = "v\(getpid())"
  let steps =
    value.unicodeScalars.map { character in { press(character, in: window.pointer) } } + [source.store.endGestures]
  var stalls = steps.map { step in
    let stopwatch = Stopwatch()
    step()
    return stopwatch.elapsed
  }
  let whole = Stopwatch()
  while source.store.state.value.hasUnsavedChanges || whole.elapsed < .seconds(3) {
    let stopwatch = Stopwatch()
    if g_main_context_iteration(nil, 0) == 0 { usleep(1000) }
    stalls.append(stopwatch.elapsed)
  }
  print((stalls.max() ?? .zero) / .milliseconds(1))
  if source.store.state.value.values[key] != .string(value) { exit(EXIT_FAILURE) }
}

/// Milliseconds to plan and save one batch, which sets each of `keys` in a file that is already open.
@MainActor
func measureBatch(file: String, keys: [ConfigPath]) throws {
  let workspace = makeWorkspace(isLive: false)
  let source = try workspace.open(ConfigFile(file))
  let value = "v\(getpid())"
  let stopwatch = Stopwatch()
  _ = try workspace.planAndCommit(keys.map { EditRequest(.set(value, as: .argument), at: $0, in: source) })
  print(stopwatch.elapsed / .milliseconds(1))
  let saved = try ConfigDocument(bytes: source.store.messages.savedBytes, format: source.store.document.format)
  if keys.contains(where: { saved.value[$0] != .string(value) }) { exit(EXIT_FAILURE) }
}

/// Makes so many undo steps in a file, for the process's peak of memory.
@MainActor
func makeUndoSteps(_ count: Int, file: String) throws {
  let store = Store(
    FileBackend(ConfigFile(file)), format: Catalogue.shipped.format(named: "ssh") ?? .toml, isLive: false)
  store.saveMode <~ .manually
  for number in 0..<count { try store.apply([.set(ConfigPath([.key("Port")]), .string("\(number)"))]) }
}

@MainActor
func makeWorkspace(isLive: Bool) -> Workspace {
  Workspace(preferences: OwnSettings.makeStore(isLive: false).cautious, isLive: isLive)
}

@MainActor
func press(_ character: Unicode.Scalar, in window: UnsafeMutablePointer<GtkWidget>) {
  guard let event = gdk_event_new(GDK_KEY_PRESS) else { return }
  let surface = gtk_widget_get_window(window)
  g_object_ref(UnsafeMutableRawPointer(surface))
  event.pointee.key.window = surface
  event.pointee.key.keyval = gdk_unicode_to_keyval(character.value)
  let seat = gdk_display_get_default_seat(gdk_display_get_default())
  gdk_event_set_device(event, gdk_seat_get_keyboard(seat))
  gtk_main_do_event(event)
  gdk_event_free(event)
}

@MainActor
func rest(milliseconds: Int) {
  var isOver = false
  let delay = OneShotTimer()
  delay.schedule(milliseconds: milliseconds) { isOver = true }
  withExtendedLifetime(delay) { MainQueue.run { isOver } }
}

let words: [String] = Array(CommandLine.arguments.dropFirst())
switch (words.first, words.count) {
case ("link", 1):
  measureLink()
case ("keys", 3...4):
  let key = try words.dropFirst(3).first.map(ConfigPath.init(parsing:))
  try measureKeys(words[1], file: words[2], key: key)
case ("home", 2):
  try measureHome(words[1])
case ("edit", 3):
  try measureEdit(file: words[1], key: ConfigPath(parsing: words[2]))
case ("batch", 3...):
  try measureBatch(file: words[1], keys: words.dropFirst(2).map(ConfigPath.init(parsing:)))
case ("undo", 3):
  try makeUndoSteps(Int(words[2]) ?? 0, file: words[1])
default:
  printError(
    "Usage: knobs-bench link | keys TEXT FILE [KEY] | home TEXT | edit FILE KEY | batch FILE KEY… | undo FILE COUNT")
  exit(2)
}
