import KnobsDocument

/// The offer of the edits that an earlier window has not saved.
@MainActor
extension Notice {
  /// It waits while the file cannot be read.
  static func offer(of drafts: DraftKeeper, in store: Store) -> Derived<Notice?> {
    let isReadable = store.state.map { $0.failure?.kind != .unreadable }
    return combine(drafts.offered, isReadable).map { both in
      guard let draft = both.first, both.second else { return nil }
      let keys = draft.keys.map(\.shown)
      let discard = WindowCommand(Words.discardDraft) { _ in drafts.discard(draft) }
      let show = WindowCommand(Words.showDraft) { $0.show(draft, of: drafts) }
      let restore = WindowCommand(Words.restoreDraft) { $0.restore(draft, of: drafts) }
      return Notice(FileNews.draft(time: draft.time, keys: keys).text, answers: [discard, show, restore])
    }
  }
}

extension PreferencesWindow {
  fileprivate func show(_ draft: StoredDraft, of drafts: DraftKeeper) {
    let changes = TextPane(name: Words.changes)
    let diff = drafts.texts(of: draft).map { store.diff(from: $0.base, to: $0.edited) }
    let refused = draft.refusedTexts.map { "\($0.shown): \(store.masker.masking(.string($1), at: $0))\n" }
    changes.show(diff: diff ?? "", fallback: store.masker.masking(prose: draft.addedText) + refused.sorted().joined())
    Sheet(title: Words.draft, content: changes, over: self).styled("knobs-window").present()
  }

  fileprivate func restore(_ draft: StoredDraft, of drafts: DraftKeeper) {
    do {
      if let key = try drafts.restore(draft) { reveal(key: key) }
      for (key, text) in draft.refusedTexts where reveal(key: key) {
        pages.rows.first { $0.setting.key == key }?.restore(refusedText: text)
      }
    } catch {
      let copy = WindowCommand(Words.copyChangedLines) { _ in Desktop.copyToClipboard(draft.addedText) }
      tell(Words.cannotRestoreDraft, detail: error.cause.text.withCapital + ".", answers: [copy])
    }
  }
}
