/// The rows that a search finds, or the word that there are none.
final class SearchResults: Box {
  /// So few rows are built for each frame that typing stays fluent.
  private static let pace: Int = 3

  let page: PageView
  private let placeholder: Widget = SearchResults.makePlaceholder()

  init(in environment: RowEnvironment) {
    page = PageView(in: environment)
    super.init(column: [], spacing: 0)
    append(page, expands: true)
    append(placeholder, expands: true)
  }

  func show(_ groups: [Form.Group]) {
    page.show(groups, pace: Self.pace)
    page.isVisible = !groups.isEmpty
    placeholder.isVisible = groups.isEmpty
  }

  private static func makePlaceholder() -> Widget {
    let parts = [
      Icon("edit-find-symbolic", pixels: 80),
      BoundLabel(Words.noResults).styled("knobs-title"),
      BoundLabel(Words.searchAdvice),
    ]
    let box = Box(column: parts.map { $0.aligned(x: .center) }, spacing: 12)
    return box.styled("dim-label").aligned(x: .center, y: .center)
  }
}
