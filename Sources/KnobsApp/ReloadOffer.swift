import Dispatch
import KnobsDocument
import KnobsGLib
import KnobsPreferences
import KnobsPrograms

/// After each save, offers to reload the program, or tells when it will read the change. It never reloads unasked.
@MainActor
final class ReloadOffer {
  let notice: Observable<Notice?> = Observable(nil)
  private let profile: Profile
  private let file: ConfigFile
  /// What has no answer but Dismiss is not said again after that.
  private var isDismissed: Bool = false

  init(for profile: Profile, store: Store) {
    self.profile = profile
    file = store.file
    store.state.saveCount.subscribe(self) { offer, _, _ in offer.didSave() }
  }

  private var dismiss: WindowCommand {
    WindowCommand(AppWords.dismiss) { [weak self] _ in
      self?.isDismissed = true
      self?.notice <~ nil
    }
  }

  /// For the menu. None where the program has no way to reload.
  var commands: [WindowCommand] {
    profile.reload == nil ? [] : [reloader(AppWords.reload(profile.name))]
  }

  private func reloader(_ title: String) -> WindowCommand {
    WindowCommand(title, keys: ["<Control>r"]) { [weak self] in $0.store.save { self?.reload() } }
  }

  private func didSave() {
    if profile.reload != nil {
      notice <~ Notice(AppWords.needsReload(profile.name), answers: [dismiss, reloader(AppWords.reload)])
    } else if !isDismissed {
      notice <~ Notice(ProgramFault.readsAtStart(program: profile.name).text + ".", answers: [dismiss])
    }
  }

  private func reload() {
    notice <~ Notice(AppWords.reloading(profile.name))
    inBackground { [profile, file, weak self] in
      let result = Result { () throws(ProgramFault) in try profile.reload?.perform(for: file, of: profile) }
      DispatchQueue.main.async { self?.didReload(result) }
    }
  }

  private func didReload(_ result: Result<Void?, ProgramFault>) {
    if case .failure(let fault) = result {
      notice <~ Notice(fault.text + ".", isWarning: true, answers: [dismiss, reloader(AppWords.retry)])
    } else {
      notice <~ Notice(AppWords.reloaded(profile.name), answers: [dismiss])
    }
  }
}
