import KnobsGLib
import KnobsPreferences
import KnobsPrograms
import KnobsUnlock

/// Tells that a window's file is locked, and unlocks and locks it on request.
@MainActor
final class UnlockOffer {
  /// Gives the file a new window, which has nothing of what the old one has read.
  var startOver: @MainActor (PreferencesWindow) -> Void = { _ in }

  private let unlocker: FileUnlocker
  private let store: Store

  init(_ unlocker: FileUnlocker, for file: ConfigFile, store: Store, profile: Profile?) {
    self.unlocker = unlocker
    self.store = store
    if unlocker.isUnlocked { store.saveCheck = profile.map(unlocker.check) }
    let isUnlocked = unlocker.state.map { [weak unlocker] _ in unlocker?.isUnlocked == true }
    isUnlocked.subscribe(self) { offer, _, _ in
      offer.store.use(offer.unlocker.backend(for: file), check: profile.map(offer.unlocker.check))
    }
  }

  /// With `isForeign`, Knobs writes nothing in any case, and only reading needs unlocking.
  func lock(isForeign: Bool) -> WindowOptions.Lock {
    let file = store.state.map { state in
      let barrier = isForeign && state.barrier != .cannotRead ? nil : state.barrier
      return Pair(barrier, state.hasUnsavedChanges && state.failure != nil)
    }
    let notice = combine(unlocker.state, file).map { [weak self] both in
      self?.notice(in: both.first, behind: both.second.first, holdsEdits: both.second.second)
    }
    let toggle = WindowCommand(LockWords.toggle, keys: ["<Control>l"]) { [self] window in
      guard case .locked = unlocker.state.value else { return lock.perform(window) }
      if notice.value != nil { unlock.perform(window) }
    }
    return WindowOptions.Lock(notice: notice, unlock: unlock, toggle: toggle)
  }

  private var unlock: WindowCommand {
    WindowCommand(LockWords.unlock) { [unlocker] window in
      if window.store.state.value.barrier != .readOnlyDisk { unlocker.unlock() }
    }
  }

  private var lock: WindowCommand {
    WindowCommand(LockWords.lock) { [unlocker, weak self] window in
      let isSecret = window.store.state.value.barrier == .cannotRead
      guard isSecret, unlocker.isUnlocked else { return window.afterSaving { _ in unlocker.lock() } }
      self?.startOver(window)
    }
  }

  private func notice(in state: FileUnlocker.State, behind barrier: Barrier?, holdsEdits: Bool) -> Notice? {
    let name = store.backend.name.fileName
    switch state {
    case .unlocked(let isAsRoot):
      return Notice(LockWords.isUnlocked(name, asRoot: isAsRoot), answers: [lock])
    case .awaitingPermission:
      let cancel = WindowCommand(AppWords.cancel) { [unlocker] _ in unlocker.lock() }
      return Notice(LockWords.awaitingPermission(name), answers: [cancel])
    case .locked(let fault):
      guard let barrier else { return nil }
      var text = fault.map { LockWords.isLocked(name, because: $0.text) } ?? LockWords.text(of: barrier, for: name)
      var answers = barrier == .readOnlyDisk ? [] : [unlock]
      if holdsEdits {
        text += " " + LockWords.editsAreKept
        answers.insert(.copyChangedFile, at: 0)
      }
      return Notice(text, isWarning: holdsEdits || fault != nil, answers: answers)
    }
  }
}
