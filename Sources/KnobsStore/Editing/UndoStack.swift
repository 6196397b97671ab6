import KnobsDocument

/// The user's latest gestures, each as the file before and after it.
@MainActor
struct UndoStack {
  private var done: [EditStep] = []
  private var undone: [EditStep] = []

  /// Gestures in progress. They stay off the stack until they are committed, so a rollback leaves no trace.
  private var open: [(gesture: EditGesture, step: EditStep)] = []

  var canUndo: Bool { !done.isEmpty || !open.isEmpty }
  var canRedo: Bool { !undone.isEmpty && open.isEmpty }

  /// The keys that gestures in progress have changed.
  var openKeys: [ConfigPath] {
    open.flatMap { ConfigValue.changedKeys(from: $0.step.before.values, to: $0.step.after.values) }
  }

  /// Records a change as a step of its own, or as part of a gesture.
  mutating func record(from before: EditedDocument, to after: EditedDocument, in gesture: EditGesture?) {
    guard before.bytes != after.bytes else { return }
    guard let gesture else { return push(EditStep(before: before.snapshot, after: after.snapshot)) }
    var start = before.snapshot
    if let earlier = takeOpenStep(of: gesture) {
      let isDirect = earlier.after.bytes == before.bytes
      start = isDirect ? earlier.before : earlier.takenBack(from: before).edited.snapshot
    }
    open.append((gesture, EditStep(before: start, after: after.snapshot)))
  }

  /// A gesture that ended where it began is no step, and gives back the bytes that it found.
  mutating func commit(_ gesture: EditGesture, in current: EditedDocument) -> EditedDocument {
    guard let step = takeOpenStep(of: gesture) else { return current }
    guard step.before.values != step.after.values else { return step.takenBack(from: current).edited }
    push(step)
    return current
  }

  mutating func rollBack(_ gesture: EditGesture, from current: EditedDocument) -> EditedDocument {
    takeOpenStep(of: gesture)?.takenBack(from: current).edited ?? current
  }

  mutating func undo(from current: EditedDocument) -> EditedDocument? {
    Self.move(from: &done, to: &undone, current: current)
  }

  mutating func redo(from current: EditedDocument) -> EditedDocument? {
    Self.move(from: &undone, to: &done, current: current)
  }

  private static func move(from source: inout [EditStep], to destination: inout [EditStep], current: EditedDocument)
    -> EditedDocument?
  {
    // A step whose keys were all changed outside since has nothing left to take back, and is passed over.
    while let step = source.popLast() {
      let edited = step.takenBack(from: current).edited
      guard edited.bytes != current.bytes else { continue }
      destination.append(EditStep(before: current.snapshot, after: edited.snapshot))
      return edited
    }
    return nil
  }

  private mutating func push(_ step: EditStep) {
    done.append(step)
    done.removeFirst(max(0, done.count - step.countLimit))
    undone = []
  }

  private mutating func takeOpenStep(of gesture: EditGesture) -> EditStep? {
    open.firstIndex { $0.gesture === gesture }.map { open.remove(at: $0).step }
  }
}
