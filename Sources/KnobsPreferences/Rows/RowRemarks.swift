import KnobsDocument

/// What stands under a row because of something outside its file: the program's objection, or another file's line.
@MainActor
struct RowRemarks {
  let setting: any Setting
  let state: Derived<RowState>
  let environment: RowEnvironment

  func add(to row: Box) {
    guard let key = setting.key else { return }
    let objection = environment.store.state.map { $0.objections.first { $0.key.overlaps(key) } }
    // The store holds these closures, so they must not hold the store.
    show(objection, in: row) { [weak store = environment.store, setting] in Self.view(of: $0, at: setting, in: store) }
    show(state.rival, in: row) { [visit = environment.visit] in Self.view(of: $0, visit: visit) }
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

  private static func view(of objection: Objection, at setting: any Setting, in store: Store?) -> Widget {
    let undo = Button(Words.undo) { [weak store] in store?.withdraw(objection) }
    undo.accessibleName = Words.undo(setting.title)
    let save = Button(Words.saveAnyway) { [weak store] in
      store?.overrule(objection)
      store?.save()
    }
    let words = Note.label(objection.text, as: .problem)
    words.markAsNotice()
    return Box(column: [words, Box(row: [undo, save]).aligned(x: .end)])
  }

  private static func view(of rival: Rival, visit: @escaping (Rival) -> Void) -> Widget {
    let note = Note.label("", as: rival.overrides ? .caution : .plain)
    note.show(rival.text.escapingControls(), link: Words.open)
    note.onLink { visit(rival) }
    return note
  }
}
