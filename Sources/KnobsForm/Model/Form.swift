import KnobsDocument

/// Pages, groups and settings as data. The window draws it, and the command line and the store check against it.
///
/// A form does not change; where the file's keys decide the form, a new one takes its place. Its parts are worked out
/// when they are first asked for, so a page that nobody opens costs nothing.
@MainActor
package final class Form {
  @MainActor
  package final class Page {
    package let icon: String?

    /// The table or list that the page shows, in the form of a file.
    package let owner: FileSetting?
    package private(set) lazy var groups: [Group] = makeGroups(.max)

    private let ownTitle: String?
    private let makeGroups: (_ rowLimit: Int) -> [Group]

    package convenience init(title: String, icon: String? = nil, groups: @escaping () -> [Group]) {
      self.init(title: title, icon: icon, owner: nil) { _ in groups() }
    }

    init(title: String?, icon: String? = nil, owner: FileSetting?, groups: @escaping (_ rowLimit: Int) -> [Group]) {
      ownTitle = title
      self.icon = icon
      self.owner = owner
      makeGroups = groups
    }

    /// At least what fills a screen of a file's page, without the cost of the thousands of rows that may follow.
    package var firstGroups: [Group] { owner == nil ? groups : makeGroups(40) }

    /// Its groups, and those of the sub-pages of what is set, each with the titles that lead to it.
    private(set) lazy var outline: [Group] = outline(under: title)

    private func outline(under place: String) -> [Group] {
      groups.flatMap { group -> [Group] in
        let title = group.title.isEmpty || group.title == self.title ? place : "\(place) › \(group.title)"
        let inner = group.settings.flatMap { setting -> [Group] in
          guard case .page = setting.control, let row = setting as? FileSetting, row.isSet else { return [] }
          return row.subpage?.outline(under: "\(title) › \(row.title)") ?? []
        }
        return [Group(title: title, settings: group.settings)] + inner
      }
    }

    package var title: String { ownTitle ?? owner?.title ?? "" }

    /// The same for a page and for the one that takes its place in the next form.
    package var id: String { owner.map { "." + $0.path.description } ?? title }
  }

  package struct Group {
    package let title: String
    package var settings: [Setting]

    /// The table or list whose rows these are, in the form of a file.
    package var owner: FileSetting?

    package init(title: String, settings: [Setting], owner: FileSetting? = nil) {
      self.title = title
      self.settings = settings
      self.owner = owner
    }
  }

  /// The way to a row: its page, and the rows whose sub-pages lead to it.
  package struct Route {
    package let page: Page
    package var parents: [FileSetting] = []
    package var setting: Setting?

    package init(page: Page, setting: Setting? = nil) {
      self.page = page
      self.setting = setting
    }
  }

  package private(set) lazy var pages: [Page] = makePages()

  /// The rows of all pages, and of the sub-pages of what is set.
  package private(set) lazy var settings: [Setting] = pages.flatMap(\.outline).flatMap(\.settings)

  private let makePages: () -> [Page]

  package init(pages: @escaping @autoclosure () -> [Page]) {
    makePages = pages
  }

  /// The way to the row that is this key; or else to one that holds it, or to the first that it holds.
  package func route(to key: ConfigPath) -> Route? {
    let owned = pages.first { $0.owner.map { !$0.path.isRoot && key.starts(with: $0.path) } == true }
    let candidates = owned.map { [$0] } ?? pages.filter { $0.owner?.path.isRoot != false }
    guard
      var route = candidates.firstResult({ page in Self.row(for: key, on: page).map { Route(page: page, setting: $0) } }
      )
    else { return owned.map { Route(page: $0) } }
    while let parent = route.setting as? FileSetting, key.steps.count > parent.path.steps.count,
      let inner = parent.subpage.flatMap({ Self.row(for: key, on: $0) })
    {
      route.parents.append(parent)
      route.setting = inner
    }
    return route
  }

  /// What is wrong with the values that `file` sets.
  package func problems(in file: ConfigValue) -> [ValueProblem] {
    guard file != .emptyTable else { return [] }
    return settings.compactMap { setting in
      guard let key = setting.key, let value = file[key], value != .null else { return nil }
      return setting.advice(for: value).map { ValueProblem(at: key, $0) }
    }
  }

  private static func row(for key: ConfigPath, on page: Page) -> Setting? {
    page.groups.firstResult { $0.settings.first { $0.key == key } }
      ?? page.groups.firstResult { $0.settings.first { $0.keys.contains(where: key.overlaps) } }
  }
}

extension Form: Equatable {
  package nonisolated static func == (left: Form, right: Form) -> Bool { left === right }
}
