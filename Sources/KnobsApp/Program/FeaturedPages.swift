import KnobsGLib
import KnobsGtk
import KnobsPreferences
import KnobsPrograms
import KnobsSession

/// The pages that come before a program's others: its common settings, and its key bindings or aliases.
@MainActor
final class FeaturedPages {
  let form: Observable<Form> = Observable(Form { [] })

  private let common: CommonPage?
  private let bindings: BindingsPage?

  init(of session: FileSession, windows: AppWindows) {
    common = CommonSettings(of: session).map { CommonPage($0, of: session, windows: windows) }
    bindings = BindingEditor(of: session).map { BindingsPage($0, of: session) }
    guard common != nil || bindings != nil else { return }
    session.store.state.form.observe(on: self) { pages, _ in
      let all = [pages.common?.page, pages.bindings?.page].compactMap { $0 }
      for page in all { page.isFeatured = true }
      pages.form <~ Form { all }
    }
  }

  /// The window holds this for as long as it is open.
  func attach(to window: PreferencesWindow) {
    common?.window = window
    bindings?.window = window
    window.onDestroy { withExtendedLifetime(self) {} }
  }

  func spelling(of pressed: KeyCombination) -> String? { bindings?.editor.list.spelling(of: pressed) }

  func spelling(ofTyped text: String) -> String? {
    bindings.map { KeySpeller(for: $0.editor.list, lookingUp: KeyRecorder.key(named:)).spelling(ofTyped: text) }
  }
}
