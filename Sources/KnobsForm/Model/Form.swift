import KnobsDocument

/// Pages, groups and settings as data. The window draws it, and the commands list it.
///
/// After each finished change a new form takes the place of the last, with the same settings wherever they still suit.
/// Its parts, and their settings, are made from the model's present values when they are first asked for, so a page that
/// nobody opens costs nothing. Only the store's latest form is therefore to be asked for more.
@MainActor
package final class Form {
  @MainActor
  package final class Page {
    /// Enough rows to fill a screen.
    static let screenful: Int = 40

    package let title: String
    package let icon: String?

    /// The table or list that the page shows, if it shows just one.
    package let owner: (any Setting)?
    /// Whether a file sets something on it. A page of a struct does not tell.
    package var hasSetValues: Bool = false

    /// Whether it comes before the others, and has rows of its own for some of their keys.
    package var isFeatured: Bool = false

    /// Whether a search looks at its rows.
    package var isSearched: Bool = true

    /// The tables whose rows it has, where it gathers several pages.
    fileprivate var tables: [ConfigPath] = []
    private var givenID: String?
    /// What tells it from the other pages of its owner.
    private let topic: String
    package private(set) lazy var groups: [Group] = makeGroups(.max)

    /// Its groups, and those of the sub-pages of what is set, each with the titles that lead to it.
    package private(set) lazy var declaredKeys: [Group] = declaredKeys(under: title)

    private let makeGroups: (_ rowLimit: Int) -> [Group]

    package convenience init(title: String, icon: String? = nil, groups: [Group]) {
      self.init(title: title, icon: icon, owner: nil) { _ in groups }
    }

    /// Its groups are made when they are first asked for. `id` is the same in each language.
    package convenience init(title: String, id: String, icon: String? = nil, groups: @escaping () -> [Group]) {
      self.init(title: title, icon: icon, owner: nil) { _ in groups() }
      givenID = id
    }

    /// One page with the groups of several. Of those that add to the same table, only the last does.
    convenience init(title: String, id: String, of pages: [Page]) {
      self.init(title: title, owner: pages.count == 1 ? pages[0].owner : nil, topic: pages[0].topic) { rowLimit in
        var groups: [Group] = []
        for page in pages where groups.reduce(0, { $0 + $1.settings.count }) < rowLimit {
          groups += page.makeGroups(rowLimit)
        }
        return groups.enumerated().map { index, group in
          let isRepeated = group.owner?.key == .root && groups[(index + 1)...].contains { $0.owner === group.owner }
          return isRepeated ? Group(title: group.title, help: group.help, settings: group.settings) : group
        }
      }
      (givenID, hasSetValues) = (id, pages.contains(where: \.hasSetValues))
      tables = pages.compactMap { $0.owner?.key }
    }

    init(
      title: String, icon: String? = nil, owner: (any Setting)?, topic: String = "",
      groups: @escaping (_ rowLimit: Int) -> [Group]
    ) {
      self.topic = topic
      self.title = title
      self.icon = icon
      self.owner = owner
      makeGroups = groups
    }

    /// The same for a page and for the one that takes its place in the next form.
    package var id: String {
      if let givenID { return givenID }
      guard topic.isEmpty else { return "#" + topic }
      return owner?.key.map { ".\($0)" } ?? title
    }

    /// At least what fills a screen, without the cost of the thousands of rows that may follow.
    package var firstGroups: [Group] { makeGroups(Self.screenful) }

    package func row(where isWanted: (any Setting) -> Bool) -> (any Setting)? {
      groups.firstNonNil { $0.settings.first(where: isWanted) }
    }

    /// The row that is this key; or else one that holds it, or the first that it holds.
    fileprivate func row(for key: ConfigPath) -> (any Setting)? {
      row { $0.key == key } ?? row { $0.keys.contains(where: key.overlaps) }
    }

    private func declaredKeys(under place: String) -> [Group] {
      groups.flatMap { group in
        let isMain = group.title.isEmpty || group.title == title
        let isFuller = !topic.isEmpty && owner != nil && !isMain
        let heading = isMain ? place : isFuller ? group.title : "\(place) › \(group.title)"
        var declaredKeys = [Group(title: heading, settings: group.settings)]
        for setting in group.settings {
          guard let page = setting.page, setting.listsItsRows else { continue }
          let isNamed = setting.title == group.title
          declaredKeys += page.declaredKeys(under: isNamed ? heading : "\(heading) › \(setting.title)")
        }
        return declaredKeys
      }
    }
  }

  package struct Group {
    package internal(set) var title: String
    package internal(set) var help: String?
    package internal(set) var settings: [any Setting]

    /// The table or list whose rows these are. If it offers to add to itself, the group ends in a row for that.
    package let owner: (any Setting)?

    package init(title: String, help: String? = nil, settings: [any Setting], owner: (any Setting)? = nil) {
      self.title = title
      self.help = help
      self.settings = settings
      self.owner = owner
    }
  }

  /// The way to a row: its page, and the keys of the rows whose sub-pages lead to it.
  package struct Route {
    package let page: Page
    package var parents: [ConfigPath] = []
    package var setting: (any Setting)?

    package init(page: Page, setting: (any Setting)? = nil) {
      self.page = page
      self.setting = setting
    }
  }

  package private(set) lazy var pages: [Page] = makePages()

  /// The rows of all pages, and of the sub-pages of what is set.
  package private(set) lazy var settings: [any Setting] = declaredKeys.flatMap(\.settings)

  private let makePages: () -> [Page]

  package init(pages: @escaping () -> [Page]) {
    makePages = pages
  }

  var declaredKeys: [Group] { pages.filter(\.isSearched).flatMap(\.declaredKeys) }

  /// The way to the row that is this key; or else to one that holds it, or to the first that it holds.
  ///
  /// Of several such rows, that on the `preferred` page is taken.
  package func route(to key: ConfigPath, preferring preferred: Page? = nil) -> Route? {
    let first = [preferred].compactMap { $0 } + pages.filter(\.isFeatured)
    let exact = first.firstNonNil { page in page.row { $0.key == key }.map { Route(page: page, setting: $0) } }
    let shared = preferred.flatMap { page in page.row { $0.keys.contains(key) }.map { Route(page: page, setting: $0) } }
    guard var route = exact ?? shared ?? routeOnPage(to: key) else { return nil }
    while let parent = route.setting?.key, key.steps.count > parent.steps.count,
      let inner = route.setting?.page?.row(for: key)
    {
      route.parents.append(parent)
      route.setting = inner
    }
    return route
  }

  package func route(to keyPath: AnyKeyPath) -> Route? {
    pages.firstNonNil { page in
      let inline = page.groups.first { $0.owner?.edits(field: keyPath) == true }
      if let inline { return Route(page: page, setting: inline.settings.first) }
      return page.row { $0.edits(field: keyPath) }.map { Route(page: page, setting: $0) }
    }
  }

  /// A key inside a table that has a page can only be there, so the other pages need not be worked out.
  private func routeOnPage(to key: ConfigPath) -> Route? {
    var mixed: [Page] = []
    for page in pages {
      let tables = page.tables.isEmpty ? [page.owner?.key ?? .root] : page.tables
      if tables.contains(where: { !$0.isRoot && key.starts(with: $0) }) {
        return Route(page: page, setting: page.row(for: key))
      }
      if tables.contains(.root), page.isSearched {
        mixed.insert(page, at: page.isFeatured ? mixed.count : mixed.count { !$0.isFeatured })
      }
    }
    return mixed.firstNonNil { page in
      let isOnPage = page.groups.contains { $0.owner?.style.isInline == true && $0.owner?.key == key }
      return page.row(for: key).map { Route(page: page, setting: $0) } ?? (isOnPage ? Route(page: page) : nil)
    }
  }
}

extension Form: Equatable {
  package nonisolated static func == (left: Form, right: Form) -> Bool { left === right }
}
