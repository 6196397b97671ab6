/// The user's changes since the last save, also those that undo or redo.
struct UnsavedSteps {
  /// Tells a step from all others, also from one that makes the same change.
  typealias ID = Int
  typealias Entry = (id: ID, step: EditStep)

  private(set) var all: [Entry] = []
  private(set) var lastID: ID = 0

  /// Past the limit on steps, the oldest two become one.
  mutating func append(_ step: EditStep) {
    lastID += 1
    all.append((lastID, step))
    guard all.count > step.countLimit else { return }
    let oldest = all.removeFirst()
    all[0].step = EditStep(before: oldest.step.before, after: all[0].step.after)
  }

  /// Makes one step of those that came after `id`.
  mutating func join(after id: ID) {
    guard let first = all.firstIndex(where: { $0.id > id }), let last = all.last else { return }
    all[first...] = [(last.id, EditStep(before: all[first].step.before, after: last.step.after))]
  }

  mutating func remove(_ ids: [ID]) {
    let gone = Set(ids)
    all.removeAll { gone.contains($0.id) }
  }

  mutating func removeAll() {
    all = []
  }
}
