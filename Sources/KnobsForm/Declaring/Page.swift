/// One page of a preferences window, listed in its sidebar.
///
/// ```swift
/// Page("Server", icon: "network-server-symbolic") {
///   Group("Connection") { TextRow("Address", \.server.address) }
/// }
/// ```
@MainActor
public struct Page<Root: Codable & Equatable> {
  private let title: String
  private let icon: String?
  private let groups: [Group<Root>]

  /// Makes a page. `icon` names an icon of the desktop's theme.
  public init(_ title: String, icon: String? = nil, @FormBuilder<Group<Root>> groups: () -> [Group<Root>]) {
    self.title = title
    self.icon = icon
    self.groups = groups()
  }

  func resolved(in model: StructModel<Root>) -> Form.Page {
    Form.Page(title: title, icon: icon, groups: groups.map { $0.resolved(in: model) })
  }
}

/// Rows that stand together in one frame, under a heading.
@MainActor
public struct Group<Root: Codable & Equatable> {
  private let title: String
  private let rows: [AnyRow<Root>]

  /// Makes a group. One without a title has no heading.
  public init(_ title: String = "", @FormBuilder<AnyRow<Root>> rows: () -> [AnyRow<Root>]) {
    self.title = title
    self.rows = rows()
  }

  func resolved(in model: StructModel<Root>) -> Form.Group {
    Form.Group(title: title, settings: rows.map { $0.resolve(model) })
  }
}
