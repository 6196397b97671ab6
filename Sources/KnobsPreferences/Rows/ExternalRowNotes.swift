import KnobsDocument

/// What stands under a row because of something outside its file: the program's refusal, or another file's line.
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
    show(state.overridingLine, in: row) { [visit = environment.visit] in Self.view(of: $0, visit: visit) }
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
    let words = RowNote.label(checkRefusal.text, as: .problem)
    words.markAsNotice()
    return Box(column: [words, Box(row: [undo, save]).aligned(x: .end)])
  }

  private static func view(of overridingLine: OverridingLine, visit: @escaping (OverridingLine) -> Void) -> Widget {
    let note = RowNote.label("", as: overridingLine.overrides ? .warning : .plain)
    note.show(overridingLine.text.escapingControls(), link: WindowStrings.open)
    note.onLink { visit(overridingLine) }
    return note
  }
}
