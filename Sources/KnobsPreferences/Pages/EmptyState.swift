/// Says in the middle of an empty area why it is empty.
final class EmptyState: Box {
  init(icon: String, title: String, hint: String) {
    let parts = [
      Icon(icon, pixels: 80),
      BoundLabel(title).styled("knobs-title"),
      BoundLabel(hint).wrapping(),
    ]
    super.init(column: parts.map { $0.aligned(x: .center) }, spacing: 12)
    styled("dim-label").aligned(x: .center, y: .center)
  }
}
