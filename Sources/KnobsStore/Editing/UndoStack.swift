import KnobsDocument

/// The user's latest gestures, each as the file before and after it.
@MainActor
struct UndoStack {
  /// A step with the time at which it came onto its stack.
  private typealias Entry = (step: EditStep, time: Int)

  /// Whether the values that merging a step gives are sound, given those that the step returns to.
  typealias Condition = (_ merged: ConfigValue, _ original: ConfigValue) -> Bool

  /// Orders the steps of all files, so that a window can take back those of several in turn.
  private static var clock: Int = 0

  private var done: [Entry] = []
  private var undone: [Entry] = []
  private var lastEdit: Int = 0

  /// Gestures in progress. They stay off the stack until they are committed, so a rollback leaves no trace.
  private var open: [(gesture: EditGesture, step: EditStep)] = []

  var canUndo: Bool { !done.isEmpty || !open.isEmpty }
  var canRedo: Bool { !undone.isEmpty && open.isEmpty }

  /// When the steps on top were done and undone, and when the last new one was made; 0 for never.
  var times: (done: Int, undone: Int, edited: Int) { (done.last?.time ?? 0, undone.last?.time ?? 0, lastEdit) }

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

  /// A gesture that ended where it began is no step, and gives back the bytes that it found, unless `keepingText`.
  mutating func commit(_ gesture: EditGesture, in current: EditedDocument, keepingText: Bool) -> EditedDocument {
    guard let step = takeOpenStep(of: gesture) else { return current }
    guard step.before.values != step.after.values || (keepingText && step.before.bytes != step.after.bytes) else {
      return step.takenBack(from: current).edited
    }
    push(step)
    return current
  }

  mutating func rollBack(_ gesture: EditGesture, from current: EditedDocument) -> EditedDocument {
    takeOpenStep(of: gesture)?.takenBack(from: current).edited ?? current
  }

  mutating func undo(from current: EditedDocument, if accepts: Condition) -> EditedDocument? {
    Self.move(from: &done, to: &undone, current: current, if: accepts)
  }

  mutating func redo(from current: EditedDocument, if accepts: Condition) -> EditedDocument? {
    Self.move(from: &undone, to: &done, current: current, if: accepts)
  }

  private static func move(
    from source: inout [Entry], to destination: inout [Entry], current: EditedDocument, if accepts: Condition
  )
    -> EditedDocument?
  {
    // A step whose keys were all changed outside since has nothing left to take back, and is passed over.
    while let step = source.popLast()?.step {
      let edited = step.takenBack(from: current).edited
      guard edited.bytes != current.bytes else { continue }
      guard edited.bytes == step.before.bytes || accepts(edited.values, step.before.values) else { continue }
      destination.append((EditStep(before: current.snapshot, after: edited.snapshot), tick()))
      return edited
    }
    return nil
  }

  private static func tick() -> Int {
    clock += 1
    return clock
  }

  private mutating func push(_ step: EditStep) {
    lastEdit = Self.tick()
    done.append((step, lastEdit))
    done.removeFirst(max(0, done.count - step.countLimit))
    undone = []
  }

  private mutating func takeOpenStep(of gesture: EditGesture) -> EditStep? {
    open.firstIndex { $0.gesture === gesture }.map { open.remove(at: $0).step }
  }
}
