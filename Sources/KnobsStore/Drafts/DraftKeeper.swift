import KnobsDocument

/// Keeps what a store has not saved in a draft, from each keystroke on, and offers the drafts of earlier windows.
///
/// So no edit depends on a chance to save it at the end, which a lost display or a kill does not give.
@MainActor
package final class DraftKeeper {
  /// What a draft's contents depend on.
  private struct Progress: Equatable {
    let revision: Int
    let saveCount: Int
    let looseEdits: [ConfigEdit]
    let refusedTexts: [ConfigPath: String]
  }

  /// The oldest draft that the user has not decided on.
  package let offered: Observable<StoredDraft?> = Observable(nil)

  private let store: Store
  private let writer: DraftWriter
  private var earlier: [StoredDraft]
  private var kept: Progress?

  package init(for store: Store) {
    self.store = store
    writer = DraftWriter(for: store.backend.identity)
    earlier = StoredDraft.all(of: store.backend.identity)
    store.state.observe(on: self) { keeper, _ in keeper.keepUp() }
    store.refusedTexts.subscribe(self) { keeper, _, _ in keeper.keepUp() }
    offerNext()
  }

  /// Blocks until the draft has all that is not saved. False if it cannot be written.
  package func finish() -> Bool { writer.finish() }

  /// The file before and after a draft's edits. Nil if the file was closed to the user, and has changed since.
  package func texts(of draft: StoredDraft) -> (base: [UInt8], edited: [UInt8])? {
    let history = store.history.versions
    let versions = history.numbers.reversed().lazy.compactMap { try? history.read($0).bytes }
    return draft.texts(among: [store.messages.bytesAsRead]) ?? draft.texts(among: versions)
  }

  /// Makes a draft's edits again, as one undo step, and returns the first key that this changes.
  package func restore(_ draft: StoredDraft) throws(StoreError) -> ConfigPath? {
    let edits = try step(of: draft)
    let key = store.changeWorkingCopy { $0.replay(edits, as: draft.changes) }
    store.refusedTexts.value.merge(draft.refusedTexts) { $1 }
    // It goes only once this window's own draft has its edits.
    keepUp()
    if writer.finish() { draft.delete() }
    drop(draft)
    return key
  }

  package func discard(_ draft: StoredDraft) {
    draft.delete()
    drop(draft)
  }

  private func drop(_ draft: StoredDraft) {
    earlier.removeAll { $0 == draft }
    offerNext()
  }

  private func offerNext() {
    if let draft = earlier.first, isInFile(draft) { discard(draft) } else { offered <~ earlier.first }
  }

  /// A window may have ended between a save and the deleting of its draft.
  private func isInFile(_ draft: StoredDraft) -> Bool {
    guard draft.refusedTexts.isEmpty, store.state.value.failure == nil, let step = try? step(of: draft) else {
      return false
    }
    let merge = ValueMerge(base: step.before.values, mine: step.after.values, theirs: store.sync.copy.lastSeen.values)
    return merge.edits.isEmpty && merge.conflicts.isEmpty
  }

  private func step(of draft: StoredDraft) throws(StoreError) -> EditStep {
    guard let (base, edited) = texts(of: draft) else { throw store.backend.error(.draftHasNoBase) }
    return try store.history.step(from: base, to: edited)
  }

  private func keepUp() {
    let copy = store.sync.copy
    let refusedTexts = store.refusedTexts.value
    let looseEdits = copy.conflicts.map(\.myEdit) + [copy.typedEdit].compactMap { $0 }
    guard copy.hasUnsavedChanges || !looseEdits.isEmpty || !refusedTexts.isEmpty else {
      if kept.take() != nil { writer.keep(nil) }
      return
    }
    let progress = Progress(
      revision: copy.revision, saveCount: store.sync.status.saveCount, looseEdits: looseEdits,
      refusedTexts: refusedTexts)
    guard progress != kept else { return }
    kept = progress
    let isReadable = store.sync.status.restriction != .cannotRead
    writer.keep(
      .init(changeSet: copy.changeSet, looseEdits: looseEdits, refusedTexts: refusedTexts, isReadable: isReadable))
  }
}

extension StoredDraft: Equatable {
  package static func == (left: StoredDraft, right: StoredDraft) -> Bool { left.path == right.path }
}
