import KnobsDocument

/// The offer of the edits that an earlier window has not saved.
@MainActor
enum DraftNotice {
  /// It waits while the file cannot be read.
  static func offer(of drafts: DraftKeeper, in store: Store) -> Derived<Notice?> {
    let isReadable = store.state.map { $0.failure?.kind != .unreadable }
    return combine(drafts.offered, isReadable).map { both in
      guard let draft = both.first, both.second else { return nil }
      let keys = draft.keys.map(\.shown)
      let discard = WindowCommand(WindowStrings.discardDraft) { _ in drafts.discard(draft) }
      let show = WindowCommand(WindowStrings.showDraft) { Self.show(draft, of: drafts, over: $0) }
      let restore = WindowCommand(WindowStrings.restoreDraft) { Self.restore(draft, of: drafts, in: $0) }
      return Notice(NoticeText.draft(time: draft.time, keys: keys).text, answers: [discard, show, restore])
    }
  }

  private static func show(_ draft: StoredDraft, of drafts: DraftKeeper, over window: PreferencesWindow) {
    let store = window.store
    let changes = DiffView(name: WindowStrings.changes)
    let diff = drafts.texts(of: draft).map { store.messages.diff(from: $0.base, to: $0.edited) }
    let refused = draft.refusedTexts.map { "\($0.shown): \(store.messages.masker.masking(.string($1), at: $0))\n" }
    changes.show(
      diff: diff ?? "", fallback: store.messages.masker.masking(prose: draft.addedText) + refused.sorted().joined())
    Sheet(title: WindowStrings.draft, content: changes, over: window).styled("knobs-window").present()
  }

  private static func restore(_ draft: StoredDraft, of drafts: DraftKeeper, in window: PreferencesWindow) {
    do {
      if let key = try drafts.restore(draft) { window.reveal(key: key) }
      for (key, text) in draft.refusedTexts where window.reveal(key: key) {
        window.pages.rows.first { $0.setting.key == key }?.restore(refusedText: text)
      }
    } catch {
      let copy = WindowCommand(WindowStrings.copyChangedLines) { _ in
        DesktopIntegration.copyToClipboard(draft.addedText)
      }
      window.tell(WindowStrings.cannotRestoreDraft, detail: error.cause.text.capitalizingFirst + ".", answers: [copy])
    }
  }
}
