/// A question over a window. It does not block, because main-actor work stands still under `gtk_dialog_run`.
package final class Alert: Widget {
  /// Shows the question. Escape gives the first answer.
  @discardableResult
  package init(_ title: String, detail: String, over parent: Window, answers: [Menu.Item]) {
    let detail = detail.showingNUL
    super.init(adopting: makeWidget { knobs_message_dialog_new(parent.cast(), title, detail) })
    for (index, answer) in answers.enumerated() {
      gtk_dialog_add_button(cast(), answer.title, Int32(index))
    }
    GObjectSignal.connect(pointer, "response") { [weak self] emission in
      let index = max(0, emission.integer(at: 0))
      self?.destroy()
      if answers.indices.contains(index) { answers[index].action() }
      return false
    }
    gtk_window_present(cast())
  }
}
