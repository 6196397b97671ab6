import Dispatch
import KnobsDocument
import KnobsGLib

/// Keeps a listing of a store's text up to date. The work is done on another thread, one listing at a time.
@MainActor
package final class LiveSourceListing {
  private struct Input: Equatable, Sendable {
    let bytes: [UInt8]
    let typed: ConfigEdit?
  }

  /// Nil until the first is ready.
  package let latest: Observable<SourceListing?> = Observable(nil)

  private let store: Store
  private let original: [UInt8]
  private let timer: OneShotTimer = OneShotTimer()
  private var listed: Input?
  private var isAtWork: Bool = false

  /// What `model` has said about which paths are secret. Only the main thread can ask it.
  private var secrets: [ConfigPath: Bool] = [:]
  private var model: (any FormModel)?

  /// Changes are counted from the `original`.
  package init(of store: Store, since original: [UInt8]) {
    self.store = store
    self.original = original
    store.state.observe(on: self) { listing, _ in listing.catchUp() }
  }

  private func catchUp() {
    guard !isAtWork else { return }
    if model !== store.model { (model, secrets, listed) = (store.model, [:], nil) }
    let copy = store.sync.copy
    let input = store.sync.status.brokenBytes.map { Input(bytes: $0, typed: nil) }
    let wanted = input ?? Input(bytes: copy.edited.bytes, typed: copy.typedEdit)
    guard wanted != listed else { return }
    isAtWork = true
    inBackground { [format = store.document.format, isOn = store.messages.masker.isOn, original, secrets, weak self] in
      var unknown: Set<ConfigPath> = []
      func isSecret(_ path: ConfigPath) -> Bool {
        if secrets[path] == nil { unknown.insert(path) }
        return secrets[path] == true
      }
      let masker = SecretMasker(format: format, isSecret: isOn ? isSecret : nil)
      let listing = SourceListing(of: wanted.bytes, typed: wanted.typed, since: original, masker: masker)
      DispatchQueue.main.async { [unknown] in self?.vet(listing, of: wanted, about: unknown) }
    }
  }

  /// A listing is shown only when none of the paths that it has taken for harmless turns out to be a secret.
  private func vet(_ listing: SourceListing, of input: Input, about unknown: Set<ConfigPath>) {
    var showsSecret = false
    let questions = unknown.lazy.map { [weak self] path in
      let isSecret = self?.model?.masker.hidesAll(at: path) == true
      self?.secrets[path] = isSecret
      if isSecret { showsSecret = true }
    }
    timer.take(questions) { [weak self] in
      guard let self else { return }
      isAtWork = false
      if !showsSecret, model === store.model {
        listed = input
        latest <~ listing
      }
      catchUp()
    }
  }
}
