/// One page of a preferences window, listed in its sidebar.
///
/// ```swift
/// Page("Server", icon: "network-server-symbolic") {
///   Group("Connection") { TextRow("Address", \.server.address) }
/// }
/// ```
@MainActor
public struct Page<Root: Codable & Equatable> {
  let title: String
  let icon: String?
  private(set) var groups: [Group<Root>]
  private(set) var showing: [Condition<Root>] = []

  /// Makes a page. `icon` names an icon of the desktop's theme.
  public init(_ title: String, icon: String? = nil, @FormBuilder<Group<Root>> groups: () -> [Group<Root>]) {
    self.title = title
    self.icon = icon
    self.groups = groups()
  }

  /// This page, left out of the sidebar and of search while `condition` is false.
  public func visible(when condition: @escaping (Root) -> Bool) -> Page {
    var page = self
    page.showing.append(condition)
    return page
  }

  /// This page, with its rows greyed out while `condition` is false.
  public func enabled(when condition: @escaping (Root) -> Bool) -> Page {
    var page = self
    page.groups = groups.map { $0.enabled(when: condition) }
    return page
  }

  /// Whether any of its rows is for a password.
  package var hasSecrets: Bool {
    groups.flatMap(\.rows).contains(where: \.hasSecrets)
  }
}
