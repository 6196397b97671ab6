import KnobsDocument

/// The file as it was last seen, and what the user has made of it since. It does no I/O.
@MainActor
struct WorkingCopy {
  /// The plain value that is being typed or dragged.
  ///
  /// It is tried against the format at each keystroke, but spliced in only when something else needs the text. So a
  /// keystroke costs no scan of a large file, and a value on the way cannot change how the last one is spelled.
  private struct Typing {
    let gesture: Gesture
    let edit: ConfigEdit
    let values: ConfigValue
  }

  /// Nil while there is no file, or none that could ever be understood.
  private(set) var saved: Snapshot?
  private(set) var conflicts: [Conflict] = []

  /// Why what was typed could not be spliced in after all. Only a large file finds that out so late.
  var lateRefusal: DocumentError?

  private(set) var draft: Draft {
    didSet {
      guard draft.bytes != oldValue.bytes else { return }
      revision += 1
      unsavedSteps.append(EditStep(before: oldValue.snapshot, after: draft.snapshot))
    }
  }

  private var unsavedSteps: UnsavedSteps = UnsavedSteps()
  private var typing: Typing?

  /// The conflicts that a gesture in progress has overridden. They are back if it is rolled back.
  private var overridden: [(gesture: Gesture, conflict: Conflict)] = []
  private var undoStack: UndoStack = UndoStack()
  private(set) var revision: Int = 0
  private var outsideChanges: Int = 0

  /// What a missing file reads as.
  private let template: Snapshot

  init(format: ConfigFormat, template: [UInt8] = []) {
    let start = template.isEmpty ? nil : try? ConfigDocument(bytes: template, format: format)
    draft = Draft(start ?? ConfigDocument(emptyIn: format))
    self.template = start == nil ? .empty : draft.snapshot
  }

  /// What the draft is measured against.
  var lastSeen: Snapshot { saved ?? template }

  var values: ConfigValue { typing?.values ?? draft.values }
  var hasUnsavedChanges: Bool {
    typing != nil || draft.bytes != lastSeen.bytes
  }
  var canUndo: Bool { typing != nil || undoStack.canUndo }
  var canRedo: Bool { typing == nil && undoStack.canRedo }

  func contents(isMidEdit: Bool) -> Contents {
    Contents(
      document: draft.document, values: values, revision: revision,
      outsideChanges: outsideChanges, isMidEdit: isMidEdit)
  }

  /// The draft, and how it came about.
  var staging: Staging {
    Staging(format: draft.document.format, base: lastSeen, steps: unsavedSteps.all, result: draft.snapshot)
  }

  /// The edit that is being typed, which the draft does not have yet.
  var typedEdit: ConfigEdit? { typing?.edit }

  /// The keys that the user is in the midst of changing.
  var keysInMidEdit: [ConfigPath] { undoStack.openKeys + [typing?.edit.path].compactMap { $0 } }

  // The user's side.

  func check(_ edits: [ConfigEdit]) throws(DocumentError) {
    var trial = self
    if let (path, value) = keystroke(in: edits) {
      if typing?.edit.path != path { trial.finishTyping() }
      _ = try trial.draft.document.trial(of: value, at: path)
    } else {
      try trial.apply(edits, in: nil)
    }
  }

  /// Takes all of the edits or none.
  mutating func apply(_ edits: [ConfigEdit], in gesture: Gesture?) throws(DocumentError) {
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
  }

  /// To the steps that can be undone, these edits are like another program's.
  mutating func applyWithoutUndo(_ edits: [ConfigEdit]) throws(DocumentError) {
    finishTyping()
    let steps = undoStack
    try apply(edits, in: nil)
    undoStack = steps
  }

  mutating func finishTyping() {
    guard let typed = typing else { return }
    typing = nil
    do {
      try splice([typed.edit], in: typed.gesture)
    } catch {
      lateRefusal = error
    }
  }

  mutating func end(_ gesture: Gesture, with outcome: Gesture.Outcome) {
    if outcome == .rolledBack, typing?.gesture === gesture { typing = nil }
    finishTyping()
    switch outcome {
    case .committed: draft = undoStack.commit(gesture, in: draft)
    case .rolledBack:
      draft = undoStack.rollBack(gesture, from: draft)
      conflicts += overridden.filter { $0.gesture === gesture }.map(\.conflict)
    }
    overridden.removeAll { $0.gesture === gesture }
  }

  /// Returns whether there was a step to take back.
  mutating func undo() -> Bool {
    guard let earlier = undoStack.undo(from: draft) else { return false }
    draft = earlier
    return true
  }

  mutating func redo() {
    draft = undoStack.redo(from: draft) ?? draft
  }

  /// Takes back a change that was saved some time ago, as a step of its own. Returns why not, if it cannot.
  mutating func takeBack(_ change: EditStep) -> ChangeFault? {
    var (changed, conflicts) = change.takenBack(from: draft)
    if let conflict = conflicts.first { return .changedSince(conflict.path) }
    if change.before.values == change.after.values {
      let merge = TextMerge(from: change.after.bytes, to: change.before.bytes)
      let merged = merge?.applied(to: draft.document, tie: .goFirst)
      guard let merged, merged.value == draft.values else { return .changedSince(.root) }
      changed = Draft(merged)
    }
    guard changed.bytes != draft.bytes else { return .nothingToTakeBack }
    undoStack.record(from: draft, to: changed, in: nil)
    draft = changed
    // Items may have moved, as when another program changes a list.
    outsideChanges += 1
    return nil
  }

  /// Makes the edits of a stored draft as one undo step. Each group of keys is a change that is saved by itself.
  mutating func replay(_ step: EditStep, as changes: [[ConfigPath]]) {
    let (start, own) = (draft, unsavedSteps)
    let merged = start.replaying(from: step.before, to: step.after, tie: .giveUp)
    undoStack.record(from: start, to: merged.draft, in: nil)
    draft = merged.draft
    conflicts += merged.conflicts
    outsideChanges += 1
    guard changes.count > 1 else { return }
    unsavedSteps = own
    for keys in changes {
      guard let part = try? start.applying(start.edits(toHave: draft.values, at: keys)) else { continue }
      unsavedSteps.append(EditStep(before: start.snapshot, after: part.snapshot))
    }
  }

  mutating func dismiss(_ conflict: Conflict) {
    conflicts.removeAll { $0 == conflict }
  }

  mutating func discardChanges() {
    typing = nil
    draft = draft.returning(to: lastSeen)
    conflicts = []
    unsavedSteps.removeAll()
  }

  /// What saving would make of the file.
  func preview(preferringMine: Bool) -> Draft {
    var copy = self
    copy.finishTyping()
    guard preferringMine else { return copy.draft }
    return conflicts.reduce(copy.draft) { (try? $0.applying([$1.myEdit])) ?? $0 }
  }

  // The file's side.

  mutating func didSave(_ staging: Staging) {
    saved = staging.result
    unsavedSteps.remove(staging.steps.map(\.id))
  }

  /// Takes in what the file has now, and replays over it what is not saved. With `isUndoable`, that is an undo step.
  mutating func adopt(_ bytes: [UInt8]?, isUndoable: Bool) throws(DocumentError) {
    guard bytes != saved?.bytes else { return }
    let latest = Draft(try ConfigDocument(bytes: bytes ?? template.bytes, format: draft.document.format))
    finishTyping()
    // Where both sides add a line at one place, neither was first, so the user's is written anew.
    let merged = latest.replaying(from: lastSeen, to: draft.snapshot, tie: .giveUp)
    let earlier = conflicts.map { Conflict(path: $0.path, mine: $0.mine, theirs: latest.values[$0.path]) }
    conflicts = earlier.filter { $0.mine != $0.theirs } + merged.conflicts
    if isUndoable { undoStack.record(from: draft, to: merged.draft, in: nil) }
    let own = unsavedSteps
    draft = merged.draft
    unsavedSteps = own
    saved = bytes == nil ? nil : latest.snapshot
    outsideChanges += 1
  }

  /// The one plain value that the edits set, if that is all that they do.
  private func keystroke(in edits: [ConfigEdit]) -> (ConfigPath, ConfigValue)? {
    guard edits.count == 1, case .set(let path, let value) = edits[0] else {
      return nil
    }
    return value.isScalar && values[path]?.isScalar != false ? (path, value) : nil
  }

  private mutating func type(_ value: ConfigValue, at path: ConfigPath, in gesture: Gesture) throws(DocumentError) {
    if typing?.gesture !== gesture || typing?.edit.path != path { finishTyping() }
    let stored = try draft.document.trial(of: value, at: path)
    let values = try draft.values.applying([.set(path, stored)])
    let isChange = stored != draft.values[path]
    typing = isChange ? Typing(gesture: gesture, edit: .set(path, value), values: values) : nil
  }

  private mutating func splice(_ edits: [ConfigEdit], in gesture: Gesture?) throws(DocumentError) {
    var changed = try draft.applying(edits)
    guard changed.bytes != draft.bytes else { return }
    // A change that ends at the saved values writes nothing, however the values on the way were spelled.

    if changed.values == lastSeen.values {
      changed = changed.returning(to: lastSeen)
    }
    undoStack.record(from: draft, to: changed, in: gesture)
    draft = changed
  }
}
