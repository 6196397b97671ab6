import KnobsDocument

/// The values that a form shows, as the store sees them.
@MainActor
package protocol StoreModel: AnyObject {
  /// Whether it puts work off until the edit in progress has ended.
  var loadsAfterEdit: Bool { get }

  /// What the edits have begun and not finished, which keeps them from being saved.
  var unfinished: ValueProblem? { get }

  /// Whether the value at a path is a secret that is not to be shown.
  func hidesValue(at path: ConfigPath) -> Bool

  /// Hands the store any change that it has not heard of yet.
  func reportChanges()

  /// Takes the file's values into effect, and returns those that it cannot use.
  func load(_ file: ConfigValue) -> [ValueProblem]
}

/// Keeps a file and a model in step under a form, whatever the model's type: edits, undo, saving and live reload.
@MainActor
package final class Store {
  package struct State: Equatable {
    /// What the file holds, with the edits that are not saved yet.
    package var values: ConfigValue = .emptyTable
    package var problems: [ValueProblem] = []
    package var conflicts: [Conflict] = []

    /// Why the file cannot be read or saved.
    package var failure: StoreError?

    /// Why the last change was not taken.
    package var refusal: StoreError?

    /// The version to offer, because a save was cut off and may have left the file half written.
    package var interruptedVersion: Int?
    package var hasVanished: Bool = false
    package var hasUnsavedChanges: Bool = false
    package var isMidEdit: Bool = false
    package var canUndo: Bool = false
    package var canRedo: Bool = false
  }

  /// When changes are saved, besides on ``flush()``.
  package enum Saving {
    case soon
    /// Never in the midst of an edit: another program may be reading the file, and would act on half a word.
    case afterEdit
    case manually
  }

  private static let saveDelay: Int = 500

  package let sync: FileSync
  package let forms: Observable<Form> = Observable(Form(pages: []))
  package let saving: Observable<Saving> = Observable(.soon)
  package var form: Form { forms.value }
  package var state: Derived<State> { published }

  private let published: Observable<State> = Observable(State())
  private let saveTimer: Delay = Delay()
  private var model: (any StoreModel)?
  private var undoStack: UndoStack = UndoStack()
  private var refusal: StoreError?

  package init(file: ConfigFile, format: ConfigFormat) {
    sync = FileSync(file: file, format: format)
    Shutdown.observe(on: self) { $0.saveBeforeExit() }
    saving.subscribe(self) { store, _, _ in store.scheduleSave() }
  }

  package var unfinished: ValueProblem? { model?.unfinished }
  var isMidEdit: Bool { !undoStack.openGestures.isEmpty }

  /// A value with dots for the secrets in it.
  package func masking(_ value: ConfigValue, at path: ConfigPath) -> ConfigValue {
    value.masked(at: path, where: hidesValue)
  }

  package func hidesValue(at path: ConfigPath) -> Bool { model?.hidesValue(at: path) == true }

  /// Reads the file into `model`. With `isLive`, it goes on doing so whenever the file changes.
  package func start(model: (any StoreModel)?, isLive: Bool) {
    self.model = model
    if isLive { sync.watch { [weak self] in self?.reload() } }
    reload()
  }

  /// Takes a model that could only be made once the file had been read.
  package func attach(_ model: any StoreModel) {
    self.model = model
    publish()
  }

  /// Makes edits as one undo step, or as part of the user's gesture that caused them.
  package func apply(_ edits: [ConfigEdit]) throws(StoreError) {
    var draft = sync.draft
    do {
      for edit in edits { try draft.apply(edit) }
    } catch {
      throw StoreError(
        .invalid, file: sync.file.name, at: edits.first.flatMap { sync.document?.location(of: $0.path) }, error.message)
    }
    guard draft.revision != sync.draft.revision else { return }
    let gesture = Edit.current.flatMap { $0.isOpen ? $0 : nil }
    if let gesture, !undoStack.openGestures.contains(where: { $0 === gesture }) {
      gesture.onEnd { [weak self, unowned gesture] in self?.gesture(gesture, didEnd: $0) }
    }
    undoStack.record(from: sync.draft, to: draft, in: gesture)
    sync.conflicts.removeAll { conflict in edits.contains { $0.path.overlaps(conflict.path) } }
    take(draft)
  }

  /// Reports a change that cannot be stored, and puts the model back.
  package func refuse(_ error: StoreError) {
    refusal = error
    publish()
  }

  package func dismissRefusal() {
    refusal = nil
    publish()
  }

  /// Takes keys out of the file, and with them any bad value that stands where their table should.
  package func reset(_ keys: [ConfigPath]) {
    endGestures()
    let blockers = state.value.problems.map(\.path).filter { path in keys.contains { $0.starts(with: path) } }
    try? apply((keys + blockers).filter { !$0.isRoot }.map { .remove($0) })
  }

  /// Takes back the last gesture, and returns the first key that this changed.
  @discardableResult
  package func undo() -> ConfigPath? {
    endGestures()
    let couldUndo = undoStack.canUndo
    let key = step(to: undoStack.undo(from: sync.draft))
    if couldUndo, key == nil, !undoStack.canRedo {
      refuse(
        StoreError(
          .invalid, file: sync.file.name, "nothing is left to undo, because another program has changed it since"))
    }
    return key
  }

  @discardableResult
  package func redo() -> ConfigPath? {
    endGestures()
    return step(to: undoStack.redo(from: sync.draft))
  }

  package func resolve(_ conflict: Conflict, keepingMine: Bool) {
    endGestures()
    sync.conflicts.removeAll { $0 == conflict }
    if keepingMine { try? apply([conflict.myEdit]) }
    publish()
  }

  /// Gives up all that is not saved.
  package func discardChanges() {
    endGestures()
    sync.discardChanges()
    refusal = nil
    publish()
  }

  /// Saves, and leaves it to ``state`` to tell of a failure.
  package func saveNow() {
    if saving.value == .soon { model?.reportChanges() } else { endGestures() }
    save(waits: true)
  }

  /// Gives the file the bytes of a version of its history, even while it cannot be understood.
  package func restore(_ number: Int) throws(StoreError) {
    if saving.value != .manually { saveNow() }
    defer { publish() }
    let before = sync.failure == nil ? sync.draft : nil
    try sync.restore(history.read(number).bytes, version: number)
    if let before, sync.failure == nil { undoStack.record(from: before, to: sync.draft, in: nil) }
  }

  /// Writes a file that has gone missing again as it last was, or else forgets about it.
  package func handleVanishing(puttingBack: Bool) {
    do {
      if puttingBack, let bytes = sync.vanishedBytes { try sync.restore(bytes, version: nil) }
      sync.vanishedBytes = nil
    } catch {
      refusal = StoreError(.invalid, file: error.file, error.cause)
    }
    publish()
  }

  package func dismissInterruption() {
    sync.dismissInterruption()
    publish()
  }

  /// Writes the file as the user has it to another place.
  package func saveCopy(to file: ConfigFile) throws(StoreError) {
    guard file.realPath != sync.file.realPath else {
      throw StoreError(.invalid, file: file.name, "a copy needs another name")
    }
    try file.replace(with: sync.preview(preferringMine: true).bytes)
  }

  package func flush() throws(StoreError) {
    saveNow()
    if let failure = sync.failure, sync.hasUnsavedChanges { throw failure }
    if let refusal {
      dismissRefusal()
      throw refusal
    }
    if let conflict = sync.conflicts.first {
      throw StoreError(
        .conflict, file: sync.file.name, "another program changed \(conflict.path) too, and its value stays")
    }
  }

  private func reload() {
    model?.reportChanges()
    sync.reload()
    publish()
    if sync.hasUnsavedChanges, sync.failure?.kind != .unreadable { scheduleSave() }
  }

  private func scheduleSave() {
    // The timer holds the store, so that a change is saved even if the store is let go right after it.
    saveTimer.schedule(milliseconds: Self.saveDelay) {
      if self.saving.value == .soon || (self.saving.value == .afterEdit && !self.isMidEdit) { self.save(waits: false) }
    }
  }

  private func save(waits: Bool) {
    saveTimer.cancel()
    if sync.hasUnsavedChanges, let problem = model?.unfinished {
      sync.hold(because: problem)
    } else {
      refusal = sync.save(waits: waits) ?? refusal
    }
    if sync.failure?.kind == .busy { scheduleSave() }
    publish()
  }

  private func saveBeforeExit() {
    guard saving.value != .manually else { return }
    do {
      try flush()
    } catch {
      printError("\(error)")
    }
  }

  package func endGestures() {
    model?.reportChanges()
    for gesture in undoStack.openGestures { gesture.commit() }
  }

  private func gesture(_ gesture: Edit, didEnd outcome: Edit.Outcome) {
    guard outcome == .committed else { return take(undoStack.rollBack(gesture, from: sync.draft)) }
    undoStack.commit(gesture)
    if saving.value == .afterEdit { scheduleSave() }
    publish(loads: model?.loadsAfterEdit == true)
  }

  private func step(to draft: Draft?) -> ConfigPath? {
    let before = sync.draft.values
    take(draft ?? sync.draft)
    return ConfigValue.changedKeys(from: before, to: sync.draft.values).first
  }

  private func take(_ draft: Draft) {
    sync.draft = draft
    refusal = nil
    scheduleSave()
    publish()
  }

  func publish(loads: Bool = true) {
    transaction {
      let values = sync.draft.values
      published
        <~ State(
          values: values, problems: loads ? model?.load(values) ?? [] : published.value.problems,
          conflicts: sync.conflicts, failure: sync.failure?.kind == .busy ? nil : sync.failure, refusal: refusal,
          interruptedVersion: sync.interruptedVersion, hasVanished: sync.vanishedBytes != nil && !sync.fileExists,
          hasUnsavedChanges: sync.hasUnsavedChanges, isMidEdit: isMidEdit, canUndo: undoStack.canUndo,
          canRedo: undoStack.canRedo)
    }
  }
}
