/// The state of a control that is made of other controls, which are bound to its ``parts``.
///
/// An edit of a part is an edit of the whole, and is committed or cancelled with it.
@MainActor
final class CompoundControlState<Parts: Equatable, Value: Equatable> {
  let binder: Binder<Value> = Binder(commitsEachEdit: false)
  let parts: Observable<Parts>

  /// What the binder knows of. Observers hear of a change later, when its echo guard is down again.
  private var reported: Parts
  private weak var followed: EditGesture?

  init(_ initial: Parts) {
    parts = Observable(initial)
    reported = initial
    parts.subscribe(self) { compound, _, _ in compound.partDidChange() }
  }

  /// Shows other parts, and reports that unless the binder asked for it.
  func show(_ newParts: Parts) {
    transaction {
      reported = newParts
      parts <~ newParts
      binder.edited()
    }
  }

  /// Makes a change that is complete in itself, as a button does.
  func change(_ edit: (inout Parts) -> Void) {
    var changed = parts.value
    edit(&changed)
    binder.committed()
    show(changed)
    binder.committed()
  }

  private func partDidChange() {
    guard parts.value != reported else { return }
    reported = parts.value
    binder.edited()
    guard let gesture = parts.graphCause, gesture.isOpen else { return binder.committed() }
    guard gesture !== followed else { return }
    followed = gesture
    gesture.onEnd { [weak self] in self?.partDidFinish($0) }
  }

  private func partDidFinish(_ outcome: EditGesture.Outcome) {
    guard outcome == .rolledBack else { return binder.committed() }
    reported = parts.value
    binder.cancelled()
  }
}
