import KnobsDocument

/// Keeps a keyring in step with the references in one store's file.
@MainActor
final class KeyringSync {
  private let keyring: Keyring
  private weak var store: Store?

  /// The shapes of the keys that rows have for passwords.
  private var keys: Set<ConfigPath> = []
  /// The references that the file had when nothing was last unsaved.
  private var saved: Set<Secret> = []
  /// Those that it has gained since.
  private var gained: Set<Secret> = []
  /// Those that could not be removed, which is tried again after each save.
  private var kept: Set<Secret> = []
  private var saveCount: Int = 0
  /// The passwords in the file that have been offered to the keyring.
  private var offered: Set<String> = []

  init(of store: Store, with keyring: Keyring) {
    self.store = store
    self.keyring = keyring
    store.state.subscribe(self) { sync, _, _ in sync.update() }
    keyring.entries.subscribe(self) { sync, _, _ in sync.update() }
    ShutdownEvents.exit.observe(on: self) { sync in
      sync.keyring.finish()
      try? sync.store?.flush()
      sync.keyring.finish()
    }
  }

  var isOpen: Bool { store != nil }

  func follows(_ other: Store) -> Bool { store === other }

  func add(_ key: ConfigPath) {
    keys.insert(key)
    update()
  }

  /// Puts back the reference that a password had, since its new one could not be stored.
  func takeBack(_ secret: Secret, to former: Secret, because error: KeyringError) {
    guard let store else { return }
    let paths = store.state.value.values.paths(ofTextsWhere: { $0 == secret.text })
    guard !paths.isEmpty else { return }
    try? store.apply(paths.map { .set($0, .string(former.text)) }, in: EditContext(isUndoable: false))
    store.report(StoreError(.invalid, file: store.backend.name, KeyringMessage.notSaved(error)))
  }

  private func update() {
    guard let state = store?.state.value else { return }
    // Also what the struct cannot read keeps its password.
    let paths = state.values.paths(ofTextsWhere: { !$0.isEmpty })
    let secrets = paths.map { (path: $0, secret: Secret(text: state.values[$0]?.string ?? "")) }
    let present = Set(secrets.map(\.secret).filter { $0.id != nil })
    gained.formUnion(present.subtracting(saved))
    for secret in present {
      if case .removed(let password)? = keyring.entries.value[secret] { keyring.store(password, as: secret) { _ in } }
    }
    guard state.failure == nil, state.restriction == nil, !state.hasUnsavedChanges else { return }
    for (path, secret) in secrets where secret.id == nil && keys.contains(path.shape) { move(secret.text, at: path) }
    removeUnused(besides: present, at: state.saveCount)
  }

  /// Only a save of the app's own removes a password: an editor may be in the midst of moving its item.
  private func removeUnused(besides present: Set<Secret>, at count: Int) {
    let isStoring = keyring.entries.value.values.contains { if case .beingStored = $0 { true } else { false } }
    guard !isStoring else { return }
    let gone = gained.union(count == saveCount ? [] : saved.union(kept)).subtracting(present)
    (saved, saveCount, gained) = (present, count, [])
    kept.subtract(gone.union(present))
    for secret in gone {
      keyring.remove(secret) { [weak self] isGone in if !isGone { self?.kept.insert(secret) } }
    }
  }

  /// Moves a password that the file has as text, as an earlier version of the app has saved it. It opens no prompt.
  private func move(_ password: String, at path: ConfigPath) {
    guard offered.insert("\(path) \(password)").inserted else { return }
    let secret = Secret.makeReference()
    keyring.ifUnlocked { [self] in
      keyring.store(password, as: secret) { [self] error in
        guard error == nil, let store else { return }
        guard store.state.value.values[path]?.string == password else { return keyring.remove(secret) { _ in } }
        try? store.apply([.set(path, .string(secret.text))], in: EditContext(isUndoable: false))
      }
    }
  }
}
