import KnobsDocument

/// The bar at the top of the window for a problem with the whole file, with the actions that mend it.
final class ProblemBar: Box {
  private enum Problem: Equatable {
    case error(StoreError)
    case conflict(Conflict)
  }

  private let store: Store
  private let message: BoundLabel = BoundLabel().wrapping()
  private let actions: Box = Box(row: []).aligned(y: GTK_ALIGN_CENTER)

  init(store: Store) {
    self.store = store
    super.init(row: [], spacing: 12)
    setStyleClass("knobs-bar")
    atk_object_set_role(gtk_widget_get_accessible(pointer), ATK_ROLE_INFO_BAR)
    append(Widget(adopting: makeWidget { gtk_image_new_from_icon_name("dialog-warning-symbolic", GTK_ICON_SIZE_MENU) }))
    append(message, expands: true)
    append(actions)
    store.state.map { ($0.failure ?? $0.refusal).map(Problem.error) ?? $0.conflicts.first.map(Problem.conflict) }
      .observe(on: self) { bar, problem in bar.show(problem) }
  }

  private func show(_ problem: Problem?) {
    guard !isDestroyed else { return }
    isVisible = problem != nil
    actions.destroyChildren()
    switch problem {
    case .error(let error): show(error)
    case .conflict(let conflict): show(conflict)
    case nil: message.text = ""
    }
    accessibleName = message.text
  }

  private func show(_ error: StoreError) {
    let place = error.location.map { ", line \($0.line), column \($0.column)" } ?? ""
    message.text = "\(error.file.fileName)\(place): \(error.cause)."
    switch error.kind {
    case .unreadable:
      message.text += " Nothing is saved until this is mended."
      offer("Open in Editor") { $0.openInEditor() }
    case .invalid:
      offer("Dismiss") { $0.store.dismissRefusal() }
    default:
      offer("Copy Changed File") { $0.copyChangedFile() }
      offer("Retry") { try? $0.store.flush() }
    }
  }

  private func show(_ conflict: Conflict) {
    let setting = store.form.settings.first { $0.key == conflict.path }
    let name = setting?.title ?? conflict.path.description
    let (mine, theirs) = (conflict.mine?.excerpt ?? "nothing", conflict.theirs?.excerpt ?? "nothing")
    message.text = "Another program set \(name) to \(theirs) while you set it to \(mine)."
    if setting?.isSecret == true { message.text = "Another program changed \(name) while you did." }
    offer("Use Theirs") { $0.store.resolve(conflict, keepingMine: false) }
    offer("Keep Mine") { $0.store.resolve(conflict, keepingMine: true) }
  }

  private func offer(_ title: String, _ action: @escaping @MainActor (ProblemBar) -> Void) {
    actions.append(Button(title) { [weak self] in self.map(action) })
  }

  private func copyChangedFile() {
    if let changed = try? store.sync.preview().new { Toolkit.copyToClipboard(changed.plainText) }
  }

  private func openInEditor() {
    if let failure = Desktop.openInEditor(store.sync.file.path) { message.text += " (\(failure))" }
  }
}
