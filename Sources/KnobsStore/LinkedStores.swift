import KnobsDocument

/// The stores of the other files that are edited from one store's rows. They save, undo and report along with that.
@MainActor
struct LinkedStores {
  /// Each with the bytes that it had when it was linked.
  private(set) var members: [(store: Store, original: [UInt8])] = []
  /// How the latest save of any of them was checked, and how many saves each had then.
  private var lastSave: (verdict: CheckVerdict?, counts: [Int]) = (nil, [])

  var stores: [Store] { members.map(\.store) }

  mutating func add(_ store: Store) {
    members.append((store, store.messages.bytesAsRead))
  }

  /// That which has the latest step to take back.
  func next(toUndoBeside own: Store) -> Store {
    ([own] + stores).max { $0.sync.copy.stepTimes.done < $1.sync.copy.stepTimes.done } ?? own
  }

  /// That in which a step was last taken back. Nil if any has been edited since.
  func next(toRedoBeside own: Store) -> Store? {
    let all = ([own] + stores).map { (store: $0, times: $0.sync.copy.stepTimes) }
    let latest = all.max { $0.times.undone < $1.times.undone }
    return all.allSatisfy { $0.times.edited < latest?.times.undone ?? 0 } ? latest?.store : nil
  }

  func first(where isWanted: (StoreState) -> Bool) -> Store? { stores.first { isWanted($0.state.value) } }

  /// Adds what they have to tell to the state of their own store.
  mutating func merge(into state: inout StoreState, of own: Store) {
    guard !members.isEmpty else { return }
    let others = stores.map(\.state.value)
    let all = [state] + others
    let saved = all.indices.last { all[$0].saveCount > lastSave.counts.dropFirst($0).first ?? 0 }
    lastSave = (saved.map { all[$0].verdict } ?? lastSave.verdict, all.map(\.saveCount))
    state.verdict = lastSave.verdict
    state.canRedo = state.canRedo || others.contains(where: \.canRedo)
    if next(toRedoBeside: own) == nil { state.canRedo = false }
    for other in others {
      state.conflicts += other.conflicts
      state.checkRefusals += other.checkRefusals
      state.lastStep = max(state.lastStep, other.lastStep)
      state.saveCount += other.saveCount
      state.revision += other.revision
      state.wait = state.wait ?? other.wait
      state.refusal = state.refusal ?? other.refusal
      state.hasUnsavedChanges = state.hasUnsavedChanges || other.hasUnsavedChanges
      state.isMidEdit = state.isMidEdit || other.isMidEdit
      state.canUndo = state.canUndo || other.canUndo
      if other.hasUnsavedChanges { state.failure = state.failure ?? other.failure }
    }
  }
}
