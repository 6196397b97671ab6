import Dispatch
import KnobsDocument
import KnobsGLib
import KnobsPreferences
import KnobsPrograms

/// After each save, offers to reload the program. It never reloads unasked.
@MainActor
final class ReloadNotice {
  let notice: Observable<Notice?> = Observable(nil)
  private let profile: Profile
  private let store: Store

  init(for profile: Profile, store: Store) {
    self.profile = profile
    self.store = store
    store.state.saveCount.subscribe(self) { offer, _, _ in offer.didSave() }
  }

  private var dismiss: WindowCommand {
    WindowCommand(AppStrings.dismiss) { [notice] _ in notice <~ nil }
  }

  var menuCommand: WindowCommand { reloader(AppStrings.reload(profile.name)) }

  private func reloader(_ title: String, isChecked: Bool = true) -> WindowCommand {
    WindowCommand(title, keys: ["<Control>r"]) { [weak self] in $0.store.save { self?.reload(isChecked: isChecked) } }
  }

  private func didSave() {
    notice <~ Notice(AppStrings.needsReload(profile.name), answers: [dismiss, reloader(AppStrings.reload)])
  }

  private func reload(isChecked: Bool) {
    notice <~ Notice(AppStrings.reloading(profile.name))
    inBackground { [profile, source = store.backend, weak self] in
      let result = Result { () throws(ProgramError) in
        try profile.reload?.perform(for: source, of: profile, isChecked: isChecked)
      }
      DispatchQueue.main.async { self?.didReload(result) }
    }
  }

  private func didReload(_ result: Result<Void?, ProgramError>) {
    if case .failure(let cause) = result {
      var answers = [dismiss, reloader(AppStrings.retry)]
      if case .failsCheck = cause { answers.insert(reloader(AppStrings.reloadAnyway, isChecked: false), at: 1) }
      notice <~ Notice(store.messages.hidingSecrets(in: cause.text) + ".", isWarning: true, answers: answers)
    } else {
      notice <~ Notice(AppStrings.reloaded(profile.name), answers: [dismiss])
    }
  }
}
