import KnobsDocument

/// The file as it was last seen, and what the user has made of it since. It does no I/O.
@MainActor
struct WorkingCopy {
  /// The plain value that is being typed or dragged.
  ///
  /// It is tried against the format at each keystroke, but spliced in only when something else needs the text. So a
  /// keystroke costs no scan of a large file, and a value on the way cannot change how the last one is spelled.
  private struct Typing {
    let gesture: EditGesture
    let edit: ConfigEdit
    let values: ConfigValue
  }

  /// Nil while there is no file, or none that could ever be understood.
  private(set) var saved: DocumentSnapshot?
  private(set) var conflicts: [Conflict] = []

  /// Why what was typed could not be spliced in after all. Only a large file finds that out so late.
  var lateRefusal: DocumentError?

  private(set) var edited: EditedDocument {
    didSet {
      guard edited.bytes != oldValue.bytes else { return }
      revision += 1
      unsavedSteps.append(EditStep(before: oldValue.snapshot, after: edited.snapshot))
    }
  }

  private var unsavedSteps: UnsavedSteps = UnsavedSteps()
  /// The last step before the latest gesture.
  private var stepBeforeGesture: UnsavedSteps.ID = 0
  private var typing: Typing?

  /// The gestures that have made edits here, and have not ended.
  private(set) var gestures: [EditGesture] = []
  /// The conflicts that a gesture in progress has overridden. They are back if it is rolled back.
  private var overridden: [(gesture: EditGesture, conflict: Conflict)] = []
  private var undoStack: UndoStack = UndoStack()
  private(set) var revision: Int = 0
  private var outsideChanges: Int = 0
  /// Whether an unsaved edit has placed a line or chosen its quotes, so that the same values may mean something else.
  private var hasDirectedWrite: Bool = false

  /// What a missing file reads as.
  private let template: DocumentSnapshot

  init(format: ConfigFormat, template: [UInt8] = []) {
    let start = template.isEmpty ? nil : try? ConfigDocument(bytes: template, format: format)
    edited = EditedDocument(start ?? ConfigDocument(emptyIn: format))
    self.template = start == nil ? .empty : edited.snapshot
  }

  /// What the edits are measured against.
  var lastSeen: DocumentSnapshot { saved ?? template }

  /// Whether it has just what a missing file reads as.
  var isAsMissing: Bool { edited.bytes == template.bytes }

  var values: ConfigValue { typing?.values ?? edited.values }
  var hasUnsavedChanges: Bool {
    typing != nil || edited.bytes != lastSeen.bytes
  }
  var canUndo: Bool { typing != nil || undoStack.canUndo }
  var canRedo: Bool { typing == nil && undoStack.canRedo }
  var stepTimes: (done: Int, undone: Int, edited: Int) { undoStack.times }

  var documentState: DocumentState {
    var state = DocumentState(
      document: edited.document, values: values, revision: revision,
      outsideChanges: outsideChanges, isMidEdit: !gestures.isEmpty)
    state.typedKey = typing?.edit.path
    return state
  }

  /// What is not saved, and how it came about.
  var changeSet: ChangeSet {
    ChangeSet(format: edited.document.format, base: lastSeen, steps: unsavedSteps.all, result: edited.snapshot)
  }

  /// The edit that is being typed, which the document does not have yet.
  var typedEdit: ConfigEdit? { typing?.edit }

  /// The keys that the user is in the midst of changing.
  var keysInMidEdit: [ConfigPath] { undoStack.openKeys + [typing?.edit.path].compactMap { $0 } }

  mutating func use(_ layout: StructLayout?) {
    if layout != edited.layout { edited.layout = layout }
  }

  // The user's side.

  func validate(_ edits: [ConfigEdit]) throws(DocumentError) {
    var trial = self
    if let (path, value) = keystroke(in: edits) {
      if typing?.edit.path != path { trial.finishTyping() }
      _ = try trial.edited.document.trial(of: value, at: path)
    } else {
      try trial.apply(edits, in: nil)
    }
  }

  /// Takes all of the edits or none.
  mutating func apply(_ edits: [ConfigEdit], in gesture: EditGesture?) throws(DocumentError) {
    if gesture.map(isPartOfEdit) != true { stepBeforeGesture = unsavedSteps.lastID }
    if let gesture, let (path, value) = keystroke(in: edits) {
      try type(value, at: path, in: gesture)
    } else {
      finishTyping()
      try splice(edits, in: gesture)
    }
    for conflict in conflicts where edits.contains(where: { $0.path.overlaps(conflict.path) }) {
      dismiss(conflict)
      if let gesture { overridden.append((gesture, conflict)) }
    }
    if let gesture, !isPartOfEdit(gesture) { gestures.append(gesture) }
  }

  func isPartOfEdit(_ gesture: EditGesture) -> Bool { gestures.contains { $0 === gesture } }

  /// Takes a document that was edited elsewhere as one undo step. It is merged if this has changed since `base`.
  mutating func take(_ planned: EditedDocument, madeFrom base: DocumentSnapshot) {
    finishTyping()
    guard edited.bytes == base.bytes else { return replay(EditStep(before: base, after: planned.snapshot), as: []) }
    undoStack.record(from: edited, to: planned, in: nil)
    edited = planned
  }

  /// To the steps that can be undone, these edits are like another program's.
  mutating func applyWithoutUndo(_ edits: [ConfigEdit]) throws(DocumentError) {
    finishTyping()
    let steps = undoStack
    try apply(edits, in: nil)
    undoStack = steps
  }

  mutating func finishTyping() {
    guard let typed = typing.take() else { return }
    do {
      try splice([typed.edit], in: typed.gesture)
    } catch {
      lateRefusal = error
    }
  }

  /// Puts the latest gesture's edits into the text as one change, which is checked, saved and recorded whole.
  mutating func joinEditsOfGesture() {
    finishTyping()
    unsavedSteps.join(after: stepBeforeGesture)
  }

  mutating func end(_ gesture: EditGesture, with outcome: EditGesture.Outcome) {
    gestures.removeAll { $0 === gesture }
    if outcome == .rolledBack, typing?.gesture === gesture { typing = nil }
    finishTyping()
    switch outcome {
    case .committed: edited = undoStack.commit(gesture, in: edited, keepingText: hasDirectedWrite)
    case .rolledBack:
      edited = undoStack.rollBack(gesture, from: edited)
      conflicts += overridden.filter { $0.gesture === gesture }.map(\.conflict)
    }
    overridden.removeAll { $0.gesture === gesture }
  }

  /// Returns whether there was a step to take back.
  mutating func undo(if accepts: UndoStack.Condition = { _, _ in true }) -> Bool {
    guard let earlier = undoStack.undo(from: edited, if: accepts) else { return false }
    edited = earlier
    return true
  }

  mutating func redo(if accepts: UndoStack.Condition) {
    edited = undoStack.redo(from: edited, if: accepts) ?? edited
  }

  /// Takes back a change that was saved some time ago, as a step of its own.
  mutating func takeBack(_ change: EditStep) throws(ChangeError) {
    var (changed, conflicts) = change.takenBack(from: edited)
    if let conflict = conflicts.first { throw .changedSince(conflict.path) }
    if change.before.values == change.after.values {
      let merge = TextMerge(from: change.after.bytes, to: change.before.bytes)
      let merged = merge?.applied(to: edited.document, tie: .goFirst)
      guard let merged, merged.value == edited.values else { throw .changedSince(.root) }
      changed = EditedDocument(merged, layout: edited.layout)
    }
    guard changed.bytes != edited.bytes else { throw .nothingToTakeBack }
    undoStack.record(from: edited, to: changed, in: nil)
    edited = changed
    // Items may have moved, as when another program changes a list.
    outsideChanges += 1
  }

  /// Makes the edits of a stored draft as one undo step. Each group of keys is a change that is saved by itself.
  mutating func replay(_ step: EditStep, as changes: [[ConfigPath]]) {
    let (start, own) = (edited, unsavedSteps)
    let merged = start.replaying(from: step.before, to: step.after, tie: .giveUp)
    undoStack.record(from: start, to: merged.edited, in: nil)
    edited = merged.edited
    conflicts += merged.conflicts
    outsideChanges += 1
    guard changes.count > 1 else { return }
    unsavedSteps = own
    for keys in changes {
      guard let part = try? start.applying(start.edits(toHave: edited.values, at: keys)) else { continue }
      unsavedSteps.append(EditStep(before: start.snapshot, after: part.snapshot))
    }
  }

  /// Takes back the unsaved change that has this key, and keeps the others.
  mutating func withdrawChange(at key: ConfigPath) throws(DocumentError) {
    var undone = self
    if undone.undo(), !undone.hasUnsavedChanges {
      self = undone
    } else if key.isRoot {
      discardChanges()
    } else {
      let keys = changeSet.changes.first { $0.touches([key]) }?.keys ?? [key]
      try apply(edited.edits(toHave: lastSeen.values, at: keys), in: nil)
    }
  }

  mutating func dismiss(_ conflict: Conflict) {
    conflicts.removeAll { $0 == conflict }
  }

  mutating func discardChanges() {
    typing = nil
    edited = edited.returning(to: lastSeen)
    conflicts = []
    unsavedSteps.removeAll()
  }

  /// What saving would make of the file.
  func preview(preferringMine: Bool) -> EditedDocument {
    var copy = self
    copy.finishTyping()
    guard preferringMine else { return copy.edited }
    return conflicts.reduce(copy.edited) { (try? $0.applying([$1.myEdit])) ?? $0 }
  }

  // The file's side.

  mutating func didSave(_ changeSet: ChangeSet) {
    saved = changeSet.result
    hasDirectedWrite = hasDirectedWrite && hasUnsavedChanges
    if hasUnsavedChanges { unsavedSteps.remove(changeSet.steps.map(\.id)) } else { unsavedSteps.removeAll() }
  }

  /// Takes in what the file has now, and replays over it what is not saved. With `isUndoable`, that is an undo step.
  mutating func adopt(_ bytes: [UInt8]?, isUndoable: Bool) throws(DocumentError) {
    guard bytes != saved?.bytes else { return }
    let document = try ConfigDocument(bytes: bytes ?? template.bytes, format: edited.document.format)
    let latest = EditedDocument(document, layout: edited.layout)
    finishTyping()
    // Where both sides add a line at one place, neither was first, so the user's is written anew.
    let merged = latest.replaying(from: lastSeen, to: edited.snapshot, tie: .giveUp)
    let earlier = conflicts.map { Conflict(path: $0.path, mine: $0.mine, theirs: latest.values[$0.path]) }
    conflicts = earlier.filter { $0.mine != $0.theirs } + merged.conflicts
    if isUndoable { undoStack.record(from: edited, to: merged.edited, in: nil) }
    let own = unsavedSteps
    edited = merged.edited
    unsavedSteps = own
    saved = bytes == nil ? nil : latest.snapshot
    outsideChanges += 1
  }

  /// The one plain value that the edits set, if that is all that they do.
  private func keystroke(in edits: [ConfigEdit]) -> (ConfigPath, ConfigValue)? {
    guard edits.count == 1, case .set(let path, let value) = edits[0] else { return nil }
    return value.isScalar && values[path]?.isScalar != false ? (path, value) : nil
  }

  private mutating func type(_ value: ConfigValue, at path: ConfigPath, in gesture: EditGesture) throws(DocumentError) {
    if typing?.gesture !== gesture || typing?.edit.path != path { finishTyping() }
    let stored = try edited.document.trial(of: value, at: path)
    let values = try edited.values.applying([.set(path, stored)])
    let isChange = stored != edited.values[path]
    typing = isChange ? Typing(gesture: gesture, edit: .set(path, value), values: values) : nil
  }

  private mutating func splice(_ edits: [ConfigEdit], in gesture: EditGesture?) throws(DocumentError) {
    var changed = try edited.applying(edits)
    guard changed.bytes != edited.bytes else { return }
    // A change that ends at the saved values writes nothing, however the values on the way were spelled.
    // But what is written as typed may differ from them to its reader, although it does not to Knobs.
    let isAsTyped = edited.document.format.traits.hasUnknownReader && (try? values.applying(edits)) != changed.values
    if edits.contains(where: \.isDirected) { hasDirectedWrite = true }
    if changed.values == lastSeen.values, !isAsTyped, !hasDirectedWrite {
      changed = changed.returning(to: lastSeen)
    }
    undoStack.record(from: edited, to: changed, in: gesture)
    edited = changed
  }
}
