import KnobsGtk

/// A control of your own needs a value, a binder, and a call to the binder when the value changes.
final class Stars: Box, Bindable {
  let binder: Binder<Int> = Binder()
  private let label: BoundLabel = BoundLabel("☆☆☆☆☆")

  var boundValue: Int = 0 {
    didSet {
      label.text = (1...5).map { $0 <= boundValue ? "★" : "☆" }.joined()
      binder.edited()
    }
  }

  init() {
    super.init(row: [label])
    append(Button("Rate") { [unowned self] in boundValue = boundValue % 5 + 1 })
  }
}

/// A widget that was made elsewhere is adopted by the Bound class of its kind.
@MainActor
func yourOwnControls() -> Widget {
  let rating = Observable(3)
  let stars = Stars()
  stars <-> rating

  let builder = gtk_builder_new_from_string(#"<interface><object class="GtkEntry" id="rating"/></interface>"#, -1)
  defer { g_object_unref(builder) }
  let entry = BoundEntry(adopting: gtk_builder_get_object(builder, "rating").cast())
  entry.bind(to: rating, through: .integer(in: 1...5))

  return page("Both edit one rating.", ["A new control": stars, "From GtkBuilder": entry])
}
