import KnobsDocument

/// What stands under a row because of something besides its own line: the program's refusal, or another line.
@MainActor
struct ExternalRowNotes {
  let setting: any Setting
  let state: Derived<RowState>
  let environment: RowEnvironment

  func add(to row: Box) {
    guard let key = setting.key else { return }
    let checkRefusal = environment.store.state.map { $0.checkRefusals.first { $0.key.overlaps(key) } }
    // The store holds these closures, so they must not hold the store.
    show(checkRefusal, in: row) { [weak store = environment.store, setting] in
      Self.view(of: $0, at: setting, in: store)
    }
    show(state.lineNotes.map { $0.isEmpty ? nil : $0 }, in: row) { [visit = environment.visit] notes in
      Box(column: notes.map { Self.view(of: $0, visit: visit) }, spacing: 1)
    }
  }

  /// Few rows ever have a remark, so its widgets exist only while there is one.
  private func show<Remark: Equatable>(
    _ remark: Derived<Remark?>, in row: Box, as make: @escaping @MainActor (Remark) -> Widget
  ) {
    var view: Widget?
    remark.observe(on: row) { row, remark in
      // The keyboard must not be left on a button that goes.
      if view?.containsFocus == true { row.focus() }
      view?.destroy()
      view = row.isDestroyed ? nil : remark.map(make)
      if let view { row.append(view) }
    }
  }

  private static func view(of checkRefusal: CheckRefusal, at setting: any Setting, in store: Store?) -> Widget {
    let undo = Button(WindowStrings.undo) { [weak store] in store?.withdraw(checkRefusal) }
    undo.accessibleName = WindowStrings.undo(setting.title)
    let save = Button(WindowStrings.saveAnyway) { [weak store] in
      store?.overrule(checkRefusal)
      store?.save()
    }
    let words = RowNote.label(checkRefusal.doubt?.text.capitalizingFirst ?? checkRefusal.text, as: .problem)
    words.markAsNotice()
    return Box(column: [words, Box(row: [undo, save]).aligned(x: .end)])
  }

  private static func view(of note: LineNote, visit: @escaping (LineNote) -> Void) -> Widget {
    let label = RowNote.label("", as: [.overrides, .excludes, .displaced].contains(note.kind) ? .warning : .plain)
    label.show(
      note.text.escapingControls(),
      link: note.kind == .included(exists: false) ? WindowStrings.create : WindowStrings.open)
    label.onLink { visit(note) }
    return label
  }
}
