/// The rows that a search finds, or the word that there are none.
final class SearchResults: Box {
  /// So few rows are built for each frame that typing stays fluent.
  private static let pace: Int = 2

  let page: PageView
  private let placeholder: Widget = EmptyState(
    icon: "edit-find-symbolic", title: WindowStrings.noResults, hint: WindowStrings.noResultsHint)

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
}
