import KnobsDocument

/// The user's gestures, each as the drafts before and after it.
@MainActor
struct UndoStack {
  @MainActor
  private struct Step {
    var before: Draft
    var after: Draft

    /// The exact bytes from before the step if nothing else has happened since, and otherwise a merge.
    func takenBack(from current: Draft) -> Draft {
      current.revision == after.revision ? before : current.merging(from: after.values, to: before.values).draft
    }
  }

  private var done: [Step] = []
  private var undone: [Step] = []

  /// Gestures in progress. They stay off the stack until they are committed, so a rollback leaves no trace.
  private var open: [(gesture: Edit, step: Step)] = []

  var canUndo: Bool { !done.isEmpty || !open.isEmpty }
  var canRedo: Bool { !undone.isEmpty && open.isEmpty }
  var openGestures: [Edit] { open.map(\.gesture) }

  /// Records a change as a step of its own, or as part of a gesture.
  mutating func record(from before: Draft, to after: Draft, in gesture: Edit?) {
    guard let gesture else { return push(Step(before: before, after: after)) }
    let start = takeOpenStep(of: gesture)?.takenBack(from: before) ?? before
    open.append((gesture, Step(before: start, after: after)))
  }

  mutating func commit(_ gesture: Edit) {
    if let step = takeOpenStep(of: gesture) { push(step) }
  }

  mutating func rollBack(_ gesture: Edit, from current: Draft) -> Draft {
    takeOpenStep(of: gesture)?.takenBack(from: current) ?? current
  }

  mutating func undo(from current: Draft) -> Draft? {
    Self.move(from: &done, to: &undone, current: current)
  }

  mutating func redo(from current: Draft) -> Draft? {
    Self.move(from: &undone, to: &done, current: current)
  }

  private static func move(from source: inout [Step], to destination: inout [Step], current: Draft) -> Draft? {
    // A step whose keys were all changed outside since has nothing left to take back, and is passed over.
    while let step = source.popLast() {
      let draft = step.takenBack(from: current)
      guard draft.revision != current.revision else { continue }
      destination.append(Step(before: current, after: draft))
      return draft
    }
    return nil
  }

  private mutating func push(_ step: Step) {
    guard step.before.values != step.after.values else {
      // The gesture ended where it began. The step below it now ends at this draft, and so stays exact.
      if done.last?.after.revision == step.before.revision { done[done.count - 1].after = step.after }
      return
    }
    done.append(step)
    undone = []
  }

  private mutating func takeOpenStep(of gesture: Edit) -> Step? {
    open.firstIndex { $0.gesture === gesture }.map { open.remove(at: $0).step }
  }
}
