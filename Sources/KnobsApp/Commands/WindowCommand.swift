import KnobsDocument
import KnobsPreferences
import KnobsResources

/// `knobs` without a command: the window.
@MainActor
enum WindowCommand {
  static func run(key: ConfigPath?) throws {
    Desktop.setProgramName("knobs", displayName: "Knobs")
    let store = AppForm.makeStore(isLive: true)
    let setting = key.flatMap(store.core.form.setting)
    if let key, setting == nil { throw Failure("there is no setting \(key)") }
    // Each start gets a window of its own; they follow each other through the file.
    Application(id: Knobs.id, isUnique: false).run {
      Appearance.setIcon(svg: Resources.icon)
      store.config.appearance.observe(on: store) { _, look in
        Appearance.setTheme(look.theme, isDark: look.style == .system ? nil : look.style == .dark)
        Appearance.setTextScale(look.textScale)
      }
      var about = About(name: "Knobs", version: Knobs.version, summary: "Settings windows for plain config files")
      about.license = GTK_LICENSE_MIT_X11
      let window = PreferencesWindow(
        store: store.core, title: "Preferences", about: about, showsKeys: store.config.appearance.showKeys)
      if let setting { window.reveal(setting) }
      return window
    }
    if store.core.state.value.hasUnsavedChanges { throw Failure("some changes were not saved") }
  }
}
