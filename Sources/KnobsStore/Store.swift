import KnobsDocument
import KnobsGLib

/// Keeps one source and a model in step, whatever the types of the two: edits, undo, saving and live reload.
///
/// Edits come down through ``apply(_:in:)``, or as a ``Plan``. After each change the store updates its model, and
/// publishes that with all else in ``state``.
@MainActor
package final class Store: EditTarget {
  /// Who is kept waiting by a save, which decides how long another program's lock is put up with.
  package enum Caller {
    case command
    /// It waits longer, since giving up at exit would lose its edits.
    case application
  }

  private static let saveDelayInMilliseconds: Int = 500

  /// What stands in the fields that have refused it, by their keys.
  package let refusedTexts: Observable<[ConfigPath: String]> = Observable([:])
  var systemFiles: SystemDefaultFiles?

  let sync: BackendSync
  let saver: Saver
  private let planner: SavePlanner = SavePlanner()
  private let published: Observable<StoreState> = Observable(StoreState())
  private let saveTimer: OneShotTimer = OneShotTimer()
  private var rows: PublishedRows = PublishedRows()
  private var refusal: StoreError?
  private(set) var linked: LinkedStores = LinkedStores()

  /// Reads the source. With `isLive`, it goes on doing so whenever that changes.
  ///
  /// While the source does not exist it reads as `template`, which the first save writes along with its edit.
  /// With `keepsLastGood`, one that cannot be read at the start has the values that it last had.
  package init(
    _ backend: any Backend, format: ConfigFormat, isLive: Bool, template: [UInt8] = [], keepsLastGood: Bool = false
  ) {
    sync = BackendSync(backend: backend, copy: WorkingCopy(format: format, template: template))
    if keepsLastGood { sync.lastGood = LastGoodCopy(of: backend.identity) }
    saver = Saver(sync: sync, planner: planner)
    saver.didChange = { [weak self] in self?.publish() }
    ShutdownEvents.interruption.observe(on: self) { $0.abandonEditInProgress() }
    ShutdownEvents.exit.observe(on: self) { $0.saveBeforeExit() }
    saveMode.subscribe(self) { store, _, _ in store.scheduleSave() }
    if isLive { watch() }
    readNow()
  }

  package var backend: any Backend { sync.backend }
  package var model: (any FormModel)? { planner.model }
  package var state: Derived<StoreState> { published }
  package var saveMode: Observable<SaveMode> { saver.mode }
  package var form: Form { state.value.form }
  /// The source as the user has it, but for what is being typed.
  package var document: ConfigDocument { sync.copy.edited.document }
  /// Goes up whenever `document` changes.
  package var revision: Int { sync.copy.revision }
  package var messages: StoreMessages { StoreMessages(store: self) }
  package var history: HistoryActions { HistoryActions(store: self) }
  /// What keeps some edits from being saved until the user finishes it.
  package var unfinished: ValueProblem? { planner.unfinished(in: sync.copy) }

  /// Nil for a source that nothing checks.
  package var saveCheck: (any SaveCheck)? {
    get { planner.check }
    set {
      planner.check = newValue
      saver.forgetPlan()
    }
  }

  /// Tells each plan which edits would have no effect in its new text. It also gets the values that are saved.
  package var claimCheck: (@MainActor (ConfigDocument, _ saved: ConfigValue) -> [CheckRefusal])? {
    get { planner.claimCheck }
    set { planner.claimCheck = newValue }
  }

  /// From now on another store saves, undoes and reports along with this one.
  package func link(_ other: Store) {
    linked.add(other)
    other.state.subscribe(self) { store, _, _ in store.publish() }
  }

  package func use(_ model: any FormModel) {
    endGestures()
    planner.model = model
    publish()
  }

  /// From now on reads and writes through another backend of the same source. What could not be saved, now is.
  package func use(_ backend: any Backend, check: (any SaveCheck)?) {
    sync.backend = backend
    saveCheck = check
    if sync.status.failure?.kind == .readOnly { sync.status.failure = nil }
    reload()
    publish()
  }

  /// The state of a setting's row, which is part of ``state`` for as long as anything follows it.
  package func state(of setting: any Setting) -> Derived<RowState> {
    let (registration, first) = (rows.register(setting), RowState(of: setting))
    return state.map { $0.rows[registration.id] ?? first }
  }

  // Edits.

  package func validate(_ edits: [ConfigEdit]) throws(DocumentError) {
    try sync.copy.validate(edits)
  }

  package func apply(_ edits: [ConfigEdit], in context: EditContext = EditContext()) throws(DocumentError) {
    let gesture = context.gesture.flatMap { $0.isOpen && context.isUndoable ? $0 : nil }
    let beginsGesture = gesture.map(sync.copy.isPartOfEdit) == false
    if !context.upgrade.isEmpty {
      try sync.copy.validate(context.upgrade + edits)
      try sync.copy.applyWithoutUndo(context.upgrade)
    }
    if context.isUndoable { try sync.copy.apply(edits, in: gesture) } else { try sync.copy.applyWithoutUndo(edits) }
    if context.isOneOfSeveral { sync.copy.joinEditsOfGesture() }
    if let gesture, beginsGesture {
      gesture.onEnd { [weak self, unowned gesture] in self?.end(gesture, with: $0) }
    }
    didEdit()
  }

  package func report(_ refusal: Refusal) {
    switch refusal {
    case .value(let problem): report(backend.error(.badValue(problem)))
    case .format(let error): report(StoreError(.invalid, file: backend.name, error))
    }
  }

  /// Nil dismisses the last.
  package func report(_ error: StoreError?) {
    refusal = error
    publish()
  }

  package func endGestures() {
    for gesture in ([self] + linked.stores).flatMap(\.sync.copy.gestures) { gesture.commit() }
  }

  package func renewForm() {
    publish()
  }

  /// Takes back the last gesture, and returns the first key that this changed.
  @discardableResult
  package func undo() -> ConfigPath? {
    endGestures()
    if case let next = linked.next(toUndoBeside: self), next !== self { return next.undo() }
    guard sync.copy.canUndo else { return nil }
    var isUndone = false
    let key = changeWorkingCopy { [undoCondition] in isUndone = $0.undo(if: undoCondition) }
    if !isUndone { report(backend.error(.nothingLeftToUndo)) }
    return key
  }

  @discardableResult
  package func redo() -> ConfigPath? {
    endGestures()
    guard let next = linked.next(toRedoBeside: self) else { return nil }
    return next.changeWorkingCopy { [condition = next.undoCondition] in $0.redo(if: condition) }
  }

  /// Has the model judge a step that is merged with later changes.
  private var undoCondition: UndoStack.Condition {
    { [model] merged, original in model?.accepts(merged: merged, like: original) != false }
  }

  /// Makes a change to the working copy that is complete in itself, and returns the first key that it changes.
  @discardableResult
  func changeWorkingCopy<Failure>(_ change: (inout WorkingCopy) throws(Failure) -> Void) throws(Failure) -> ConfigPath?
  {
    endGestures()
    let before = sync.copy.values
    try change(&sync.copy)
    let key = ConfigValue.changedKeys(from: before, to: sync.copy.values).first
    didEdit()
    return key
  }

  package func resolve(_ conflict: Conflict, keepingMine: Bool) {
    if let other = linked.first(where: { $0.conflicts.contains(conflict) }) {
      return other.resolve(conflict, keepingMine: keepingMine)
    }
    do throws(DocumentError) {
      try changeWorkingCopy { (copy) throws(DocumentError) in
        if keepingMine { try copy.apply([conflict.myEdit], in: nil) }
        copy.dismiss(conflict)
      }
    } catch {
      report(.format(error))
    }
  }

  /// Lets the next save have the change that a refusal is about. Other refusals stand.
  package func overrule(_ checkRefusal: CheckRefusal) {
    endGestures()
    linked.first { $0.checkRefusals.contains(checkRefusal) }?.overrule(checkRefusal)
    planner.overrule(checkRefusal)
    saver.forgetPlan()
  }

  /// Takes back the change that a refusal is about, and keeps the others.
  package func withdraw(_ checkRefusal: CheckRefusal) {
    if let other = linked.first(where: { $0.checkRefusals.contains(checkRefusal) }) {
      return other.withdraw(checkRefusal)
    }
    do throws(DocumentError) {
      try changeWorkingCopy { (copy) throws(DocumentError) in try copy.withdrawChange(at: checkRefusal.key) }
    } catch {
      report(.format(error))
    }
  }

  /// Gives up all that is not saved.
  package func discardChanges() {
    endGestures()
    for other in linked.stores { other.discardChanges() }
    saver.modeLimit = Permissions.noLimit
    sync.status.noteSave(endingIn: nil)
    refusedTexts <~ [:]
    changeWorkingCopy { $0.discardChanges() }
  }

  // Plans.

  /// What saving with these edits would write, and why not. The program has yet to check it.
  package func plan(_ edits: [ConfigEdit], overrulingChecks: Bool = false) -> Plan {
    plan(overrulingChecks: overrulingChecks) { (copy) throws(StoreError) in
      do throws(DocumentError) { try copy.apply(edits, in: nil) } catch { throw messages.error(for: .format(error)) }
    }
  }

  func plan(overrulingChecks: Bool, making change: (inout WorkingCopy) throws(StoreError) -> Void) -> Plan {
    var copy = sync.copy
    copy.finishTyping()
    let base = copy.edited.snapshot
    do { try change(&copy) } catch { return Plan(refusals: [error]) }
    var plan = planner.plan(saving: copy, editedFrom: base, to: backend, overrulingChecks: overrulingChecks)
    plan.diffs[0].store = self
    return plan
  }

  /// Asks the program about this source's part of a plan, on another thread.
  package func check(_ diff: Plan.Diff, then completion: @escaping @MainActor (Plan) -> Void) {
    var plan = Plan()
    plan.diffs = [diff]
    guard let review = planner.review(of: plan) else { return completion(plan) }
    sync.queue.submit(review) { [self, plan] review in
      completion((try? review.get()).map { planner.plan(plan, after: $0, of: backend) } ?? plan)
    }
  }

  /// Writes this source's part of a plan, and blocks until that is over. If it fails, the edits are given up.
  package func commit(_ diff: Plan.Diff) throws(StoreError) {
    changeWorkingCopy { $0.take(diff.edited, madeFrom: diff.base) }
    var plan = Plan()
    plan.diffs = [diff]
    saver.save(as: plan) {}
    waitForDisk(for: .command)
    guard let saveError = state.value.saveError(in: backend) else { return }
    discardChanges()
    throw saveError
  }

  // Reading and saving.

  /// Reads the source before it returns, unless a save is under way.
  package func readNow() {
    sync.readNow()
    publish()
  }

  /// For when the user comes back to the window, and may have put something right outside it.
  package func catchUp() {
    let isUnwatched = sync.watcher?.failure != nil
    if isUnwatched { watch() }
    // An unlocked file may lie in a folder that is closed to the watcher.
    if isUnwatched || backend.isUnlocked { reload() }
    if saveMode.value == .afterEdit, !state.value.isMidEdit, !state.value.checkRefusals.isEmpty { save() }
  }

  /// Starts saving, and leaves it to ``state`` to tell how that goes. `completion` is called when it is over.
  package func save(then completion: @escaping @MainActor () -> Void = {}) {
    saveTimer.cancel()
    if saveMode.value != .continuously { endGestures() }
    let saveLinked = linked.stores.reduce(completion) { next, other in { other.save(then: next) } }
    // The save holds the store, so that it ends even if the store is let go meanwhile.
    saver.save { [self] in withExtendedLifetime(self, saveLinked) }
  }

  /// Saves, blocks until that is over, and throws if anything that the user did is not in the source.
  package func flush() throws(StoreError) {
    save()
    waitForDisk(for: .application)
    guard let saveError = state.value.saveError(in: backend) else { return }
    if saveError == refusal { report(nil) }
    throw saveError
  }

  /// Blocks until all that has been started on the disk is over.
  package func waitForDisk(for caller: Caller) {
    saver.finish(patience: caller == .command ? BackendWriter.patience : .seconds(60))
    for other in linked.stores { other.waitForDisk(for: caller) }
  }

  private func watch() {
    sync.watcher = backend.watch { [weak self] in self?.reload() }
  }

  private func reload() {
    sync.read { [weak self] in
      self?.publish()
      self?.scheduleSave()
    }
  }

  private func end(_ gesture: EditGesture, with outcome: EditGesture.Outcome) {
    sync.copy.end(gesture, with: outcome)
    scheduleSave()
    publish()
  }

  private func didEdit() {
    scheduleSave()
    refusal = nil
    publish()
  }

  private func scheduleSave() {
    guard sync.copy.hasUnsavedChanges || sync.status.failure != nil || saver.isSaving else { return }
    // The timer holds the store, so that a change is saved even if the store is let go right after it.
    saveTimer.schedule(milliseconds: Self.saveDelayInMilliseconds) { [self] in
      if saveMode.value == .continuously || (saveMode.value == .afterEdit && sync.copy.gestures.isEmpty) { save() }
    }
  }

  /// Half a word must not reach another program's file, so it is left to the draft.
  private func abandonEditInProgress() {
    if saveMode.value != .continuously { planner.abandonedKeys = sync.copy.keysInMidEdit }
  }

  private func saveBeforeExit() {
    guard saveMode.value != .manually else { return waitForDisk(for: .application) }
    do {
      try flush()
    } catch {
      printError(error.description)
    }
  }

  func publish() {
    if let error = sync.copy.lateRefusal.take() { refusal = StoreError(.invalid, file: backend.name, error) }
    // No observer runs until the state is whole, so none can write into the store while the model is at work.
    transaction {
      model?.update(to: sync.copy.documentState)
      sync.copy.use(model?.layout)
      var state = StoreState(of: sync)
      state.model = model?.state ?? ModelState()
      state.rows = rows.states
      state.refusal = refusal
      state.checkRefusals = state.hasUnsavedChanges ? planner.checkRefusals(to: state.values) : []
      state.systemProblems = systemFiles?.problems ?? []
      state.wait = saver.wait
      linked.merge(into: &state, of: self)
      published <~ state
    }
  }
}
