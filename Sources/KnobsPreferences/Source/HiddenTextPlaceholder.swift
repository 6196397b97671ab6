/// Stands in for the text of a file whose secrets no rule can find, until the user asks to see it.
final class HiddenTextPlaceholder: Box {
  init(reveal makePane: @escaping @MainActor () -> SourcePane) {
    super.init(column: [], spacing: 0)
    let reveal = Button(WindowStrings.revealText) { [weak self] in
      let pane = makePane()
      self?.destroyChildren()
      self?.append(pane, expands: true)
      pane.focus()
    }
    let reason = EmptyState(
      icon: "view-conceal-symbolic", title: WindowStrings.textIsHidden, hint: WindowStrings.mayHoldSecrets)
    append(Box(column: [reason, reveal.aligned(x: .center)], spacing: 18).aligned(y: .center), expands: true)
  }
}
