import KnobsGLib
import KnobsPreferences
import KnobsPrograms
import KnobsUnlock

/// Tells that a window's file is locked, and unlocks and locks it on request.
@MainActor
final class LockNotice {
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
      let restriction = isForeign && state.restriction != .cannotRead ? nil : state.restriction
      return Pair(restriction, state.hasUnsavedChanges && state.failure != nil)
    }
    let notice = combine(unlocker.state, file).map { [weak self] both in
      self?.notice(in: both.first, behind: both.second.first, holdsEdits: both.second.second)
    }
    let toggle = WindowCommand(LockStrings.toggle, keys: ["<Control>l"]) { [self] window in
      guard case .locked = unlocker.state.value else { return lock.perform(window) }
      if notice.value != nil { unlock.perform(window) }
    }
    return WindowOptions.Lock(notice: notice, unlock: unlock, toggle: toggle)
  }

  private var unlock: WindowCommand {
    WindowCommand(LockStrings.unlock) { [unlocker] window in
      if window.store.state.value.restriction != .readOnlyDisk { unlocker.unlock() }
    }
  }

  private var lock: WindowCommand {
    WindowCommand(LockStrings.lock) { [unlocker, weak self] window in
      let isSecret = window.store.state.value.restriction == .cannotRead
      guard isSecret, unlocker.isUnlocked else { return window.afterSaving { _ in unlocker.lock() } }
      self?.startOver(window)
    }
  }

  private func notice(in state: FileUnlocker.State, behind restriction: AccessRestriction?, holdsEdits: Bool) -> Notice?
  {
    let name = store.backend.name.fileName
    switch state {
    case .unlocked(let isAsRoot):
      return Notice(LockStrings.isUnlocked(name, asRoot: isAsRoot), answers: [lock])
    case .awaitingPermission:
      let cancel = WindowCommand(AppStrings.cancel) { [unlocker] _ in unlocker.lock() }
      return Notice(LockStrings.awaitingPermission(name), answers: [cancel])
    case .locked(let cause):
      guard let restriction else { return nil }
      var text =
        cause.map { LockStrings.isLocked(name, because: $0.text) } ?? LockStrings.text(of: restriction, for: name)
      var answers = restriction == .readOnlyDisk ? [] : [unlock]
      if holdsEdits {
        text += " " + LockStrings.editsAreKept
        answers.insert(.copyChangedFile, at: 0)
      }
      return Notice(text, isWarning: holdsEdits || cause != nil, answers: answers)
    }
  }
}
