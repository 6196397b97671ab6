import KnobsDescription
import KnobsDocument
import KnobsGLib

/// Keeps a file and a model in step, whatever the model's type: edits, undo, saving and live reload.
///
/// Edits come down through ``apply(_:)``. After each change the store asks its model for a reading of the values, and
/// publishes that with all else in ``state``.
@MainActor
package final class Store: EditTarget {
  /// When changes are saved, besides on request.
  package enum Saving {
    case soon
    /// Never in the midst of an edit: another program may be reading the file, and would act on half a word.
    case afterEdit
    case manually
  }

  /// Who is kept waiting by ``flush(for:)``, which decides how long another program's lock is put up with.
  package enum Caller {
    case command
    /// Its edits are lost if it gives up at exit.
    case application
  }

  private static let saveDelay: Int = 500

  package var file: ConfigFile { sync.file }
  package let saving: Observable<Saving> = Observable(.soon)
  /// What stands in the fields that have refused it, by their keys.
  package let refusedTexts: Observable<[ConfigPath: String]> = Observable([:])
  package private(set) var model: (any FormModel)?
  package var state: Derived<StoreState> { published }

  var systemFiles: SystemFiles?
  var editsAreUndoable: Bool = true

  let sync: FileSync
  private let published: Observable<StoreState> = Observable(StoreState())
  private let saveTimer: Delay = Delay()
  private var gestures: [Gesture] = []
  private var refusal: StoreError?

  /// Reads the file. With `isLive`, it goes on doing so whenever the file changes.
  ///
  /// While there is no file it reads as `template`, which the first save writes along with its edit.
  package init(file: ConfigFile, format: ConfigFormat, isLive: Bool, template: [UInt8] = []) {
    sync = FileSync(file: file, format: format, template: template)
    sync.hooks = FileSync.Hooks(
      didChange: { [weak self] in self?.publish() },
      didReload: { [weak self] in self?.scheduleSave() },
      maySave: { [weak self] in self?.saving.value == .soon || self?.gestures.isEmpty == true },
      unfinished: { [weak self] in self?.model?.unfinished(in: $0, since: $1) },
      hidingSecrets: { [weak self] in self?.hidingSecrets(in: $0) ?? $0 },
      holdsSecret: { [weak self] in self?.model?.holdsSecret($0) == true })
    Shutdown.observeInterruption(on: self) { $0.abandonEditInProgress() }
    Shutdown.observe(on: self) { $0.saveBeforeExit() }
    saving.subscribe(self) { store, _, _ in store.scheduleSave() }
    if isLive { sync.watch() }
    readNow()
  }

  /// The file as the user has it, but for what is being typed.
  package var document: ConfigDocument { sync.copy.draft.document }
  package var form: Form { state.value.form }

  /// Without one, no history is kept.
  package var historyPolicy: HistoryPolicy? {
    get { sync.historyPolicy }
    set { sync.historyPolicy = newValue }
  }

  /// What keeps the edits from being saved until the user finishes it.
  package var unfinished: ValueProblem? { sync.unfinished }

  /// Whether saving and restoring stop short of writing, so that only their refusals are learnt.
  package var isDryRun: Bool {
    get { sync.isDryRun }
    set { sync.isDryRun = newValue }
  }

  package func use(_ model: any FormModel) {
    endGestures()
    self.model = model
    publish()
  }

  // Edits.

  package func check(_ edits: [ConfigEdit]) throws(DocumentError) {
    try sync.copy.check(edits)
  }

  /// A control's write passes through observers and models on its way here, so its gesture comes by `Gesture.current`.
  package func apply(_ edits: [ConfigEdit]) throws(DocumentError) {
    guard editsAreUndoable else {
      try sync.copy.applyWithoutUndo(edits)
      return didEdit()
    }
    let gesture = Gesture.current.flatMap { $0.isOpen ? $0 : nil }
    try sync.copy.apply(edits, in: gesture)
    if let gesture, !gestures.contains(where: { $0 === gesture }) {
      gestures.append(gesture)
      gesture.onEnd { [weak self, unowned gesture] in self?.end(gesture, with: $0) }
    }
    didEdit()
  }

  package func report(_ refusal: Refusal) {
    switch refusal {
    case .value(let problem): self.refusal = file.error(.badValue(problem))
    case .format(let error): self.refusal = StoreError(.invalid, file: file.name, error)
    }
    publish()
  }

  package func dismissRefusal() {
    refusal = nil
    publish()
  }

  package func endGestures() {
    for gesture in gestures { gesture.commit() }
  }

  package func renewForm() {
    publish()
  }

  /// Takes back the last gesture, and returns the first key that this changed.
  @discardableResult
  package func undo() -> ConfigPath? {
    endGestures()
    guard sync.copy.canUndo else { return nil }
    let before = sync.copy.values
    guard sync.copy.undo() else {
      refusal = file.error(.nothingLeftToUndo)
      publish()
      return nil
    }
    return didStep(from: before)
  }

  @discardableResult
  package func redo() -> ConfigPath? {
    endGestures()
    let before = sync.copy.values
    sync.copy.redo()
    return didStep(from: before)
  }

  package func resolve(_ conflict: Conflict, keepingMine: Bool) {
    endGestures()
    do {
      if keepingMine { try apply([conflict.myEdit]) }
      sync.copy.dismiss(conflict)
      publish()
    } catch {
      report(.format(error))
    }
  }

  /// Gives up all that is not saved.
  package func discardChanges() {
    endGestures()
    sync.discardChanges()
    refusedTexts <~ [:]
    didEdit()
  }

  // Reading and saving.

  /// Reads the file before it returns, unless a save is under way.
  package func readNow() {
    sync.readNow()
    publish()
  }

  /// Where the file could not be watched, tries that again and reads it. A proxy's may lie in a folder that is closed.
  package func catchUpIfUnwatched() {
    guard sync.watchFailure != nil || file.proxy != nil else { return }
    if sync.watchFailure != nil { sync.watch() }
    sync.reload()
  }

  /// From now on reads and writes by another right, and has `check` read each save. What could not be saved, now is.
  package func use(_ access: FileAccess, check: (any SaveCheck)?) {
    sync.file.access = access
    sync.saveGuard.check = check
    sync.forgetDenial()
    sync.reload()
    publish()
  }

  /// Starts saving, and leaves it to ``state`` to tell how that goes. `completion` is called when it is over.
  package func save(then completion: @escaping @MainActor () -> Void = {}) {
    saveTimer.cancel()
    if saving.value != .soon { endGestures() }
    // The save holds the store, so that it ends even if the store is let go meanwhile.
    sync.save { [self] in withExtendedLifetime(self, completion) }
  }

  /// Saves, blocks until that is over, and throws if anything that the user did is not in the file.
  package func flush(for caller: Caller = .application) throws(StoreError) {
    save()
    waitForDisk(for: caller)
    guard let obstacle = state.value.obstacle(in: file) else { return }
    if obstacle == refusal { dismissRefusal() }
    throw obstacle
  }

  /// Blocks until all that has been started on the disk is over.
  package func waitForDisk(for caller: Caller) {
    sync.finishSaving(patience: caller == .command ? FileWriter.patience : .seconds(60))
  }

  /// Writes a file that has gone missing again as it last was.
  package func putBack() {
    sync.putBack { [self] error in
      refusal = error.map { StoreError(.invalid, file: $0.file, $0.cause) }
      publish()
    }
  }

  package func dismissVanishing() {
    sync.vanishedBytes = nil
    publish()
  }

  package func dismissInterruption() {
    sync.dismissInterruption()
    publish()
  }

  /// The bytes that were last read or saved.
  package var savedBytes: [UInt8] { sync.copy.saved?.bytes ?? [] }

  /// What saving would make of the file. With `preferringMine`, conflicts are settled the user's way.
  package func preview(preferringMine: Bool = false) -> ConfigDocument {
    sync.copy.preview(preferringMine: preferringMine).document
  }

  private func end(_ gesture: Gesture, with outcome: Gesture.Outcome) {
    gestures.removeAll { $0 === gesture }
    sync.copy.end(gesture, with: outcome)
    scheduleSave()
    publish()
  }

  func didStep(from before: ConfigValue) -> ConfigPath? {
    let key = ConfigValue.changedKeys(from: before, to: sync.copy.values).first
    didEdit()
    return key
  }

  private func didEdit() {
    refusal = nil
    scheduleSave()
    publish()
  }

  private func scheduleSave() {
    guard sync.copy.hasUnsavedChanges || sync.failure != nil || sync.isSaving else {
      return
    }
    // The timer holds the store, so that a change is saved even if the store is let go right after it.
    saveTimer.schedule(milliseconds: Self.saveDelay) { [self] in
      if saving.value == .soon || (saving.value == .afterEdit && gestures.isEmpty) {
        save()
      }
    }
  }

  /// Half a word must not reach another program's file, so it is left to the draft.
  private func abandonEditInProgress() {
    if saving.value != .soon { sync.abandonedKeys = sync.copy.keysInMidEdit }
  }

  private func saveBeforeExit() {
    guard saving.value != .manually else { return waitForDisk(for: .application) }
    do {
      try flush()
    } catch {
      printError(error.description)
    }
  }

  private func publish() {
    if let error = sync.copy.lateRefusal {
      sync.copy.lateRefusal = nil
      refusal = StoreError(.invalid, file: file.name, error)
    }
    // No observer runs until the state is whole, so none can write into the store while the model is at work.
    transaction {
      let copy = sync.copy
      var state = StoreState()
      state.values = copy.values
      state.isMidEdit = !gestures.isEmpty
      state.reading = model?.reading(of: copy.contents(isMidEdit: state.isMidEdit)) ?? Reading()
      state.conflicts = copy.conflicts
      state.failure = sync.failure
      state.barrier = sync.barrier
      state.isUnlocked = !file.access.isOrdinary
      state.revision = copy.revision
      state.refusal = refusal
      state.objections = copy.hasUnsavedChanges ? sync.saveGuard.objections(to: copy.values) : []
      state.verdict = sync.saveGuard.verdictOnSaved
      state.saveCount = sync.saveCount
      state.systemProblems = systemFiles?.problems ?? []
      state.watchFailure = sync.watchFailure
      state.wait = sync.wait
      state.interruptedVersion = sync.interruptedVersion
      state.fileExists = copy.saved != nil
      state.hasVanished = sync.vanishedBytes != nil
      state.hasUnsavedChanges = copy.hasUnsavedChanges
      state.canUndo = copy.canUndo
      state.canRedo = copy.canRedo
      published <~ state
    }
  }
}
