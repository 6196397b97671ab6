/// A row of joined buttons, of which one is pressed.
///
/// ```swift
/// BoundSegments(choices: Style.allCases) { $0.title } <-> config.appearance.style
/// ```
public final class BoundSegments<Choice: Hashable>: Widget, ChoiceBindable {
  /// Binds this control to a model, and suppresses echoes.
  public let binder: Binder<Choice?> = Binder()

  /// What the user can pick. Replacing the choices leaves the value, and the model, as they are.
  public var choices: [Choice] {
    didSet { show(boundValue) }
  }

  private let title: @MainActor (Choice) -> String
  private var segments: [(choice: Choice, button: Widget)] = []
  private var picked: Choice?

  /// One of a group of radio buttons is always active. While nothing is picked it is this one, which is never shown.
  private let placeholder: Widget

  /// Makes segments with nothing picked. `title` words each choice for the user.
  public init(choices: [Choice], title: @escaping @MainActor (Choice) -> String = { "\($0)" }) {
    self.choices = choices
    self.title = title
    placeholder = Widget(adopting: makeWidget { gtk_radio_button_new(nil) })
    super.init(adopting: makeBox())
    setStyleClass("linked")
    attach(binder)
    show(nil)
  }

  /// The choice that is picked. A value that is none of the choices gets a segment after them.
  public var boundValue: Choice? {
    get { picked }
    set {
      let isChange = newValue != picked
      show(newValue)
      if isChange { binder.edited() }
    }
  }

  private func show(_ value: Choice?) {
    guard !isDestroyed else { return }
    picked = value
    let wanted = choices.including(value)
    // Segments that stay keep their buttons, and with them the keyboard focus.
    let kept = zip(segments, wanted).prefix { $0.choice == $1 }.count
    for segment in segments.dropFirst(kept) { segment.button.destroy() }
    segments.removeSubrange(kept...)
    segments += wanted.dropFirst(kept).map { ($0, makeButton(for: $0)) }
    let button = segments.first { $0.choice == value }?.button ?? placeholder
    gtk_toggle_button_set_active(button.cast(), 1)
  }

  private func makeButton(for choice: Choice) -> Widget {
    let label = title(choice).showingNUL
    let button = Widget(adopting: makeWidget { gtk_radio_button_new_with_label(nil, label) })
    gtk_radio_button_join_group(button.cast(), placeholder.cast())
    gtk_toggle_button_set_mode(button.cast(), 0)
    gtk_box_pack_start(cast(), button.pointer, 1, 1, 0)
    // "toggled" comes twice, first for the button that is let go.
    button.on("toggled") { [weak self, weak button] in
      guard let self, let button, choice != picked else { return }
      guard gtk_toggle_button_get_active(button.cast()) != 0 else { return }
      picked = choice
      binder.edited()
    }
    return button
  }
}
