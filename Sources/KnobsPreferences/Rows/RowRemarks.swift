import KnobsDocument

/// What stands under a row because of something outside its file: the program's objection, or another file's line.
@MainActor
struct RowRemarks {
  let setting: any Setting
  let environment: RowEnvironment

  func add(to row: Box) {
    guard setting.keyPath == nil, let key = setting.key else { return }
    let objection = environment.store.state.map { $0.objections.first { $0.key.overlaps(key) } }
    show(objection, in: row, as: view)
    show(environment.following { [setting] in setting.rival }, in: row, as: view)
  }

  /// Few rows ever have a remark, so its widgets exist only while there is one.
  private func show<Remark: Equatable>(
    _ remark: Derived<Remark?>, in row: Box, as make: @escaping @MainActor (Remark, Box) -> Widget
  ) {
    var view: Widget?
    remark.observe(on: row) { row, remark in
      // The keyboard must not be left on a button that goes.
      if view?.containsFocus == true { row.focus() }
      view?.destroy()
      view = row.isDestroyed ? nil : remark.map { make($0, row) }
      if let view { row.append(view) }
    }
  }

  private func view(of objection: Objection, in row: Box) -> Widget {
    let undo = Button(Words.undo) { [weak store = environment.store] in store?.withdraw(objection) }
    undo.accessibleName = Words.undo(setting.title)
    let save = Button(Words.saveAnyway) { [weak store = environment.store] in
      store?.overrule(objection)
      store?.save()
    }
    let words = Note.label(objection.text, as: .problem)
    words.markAsNotice()
    return Box(column: [words, Box(row: [undo, save]).aligned(x: .end)])
  }

  private func view(of rival: Rival, in row: Box) -> Widget {
    let note = Note.label("", as: rival.overrides ? .caution : .plain)
    note.show(rival.text.escapingControls(), link: Words.open)
    note.onLink { [visit = environment.visit] in visit(rival) }
    return note
  }
}
