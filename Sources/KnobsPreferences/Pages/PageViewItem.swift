/// One thing in the column of a page: a heading or a row.
@MainActor
struct PageViewItem: @MainActor Equatable {
  enum Content {
    case heading(Form.Group)
    case row(any Setting)
    case adder(owner: any Setting)
  }

  /// Items with the same identity can share a widget.
  enum ID: Hashable {
    /// Groups may have the same title, so the headings that are alike are counted.
    case heading(String, owner: ObjectIdentifier?, repeats: Int)
    case row(ObjectIdentifier)
    case adder(ObjectIdentifier)
  }

  let id: ID
  let content: Content
  var isFirstOfGroup: Bool = false
  var isLastOfGroup: Bool = false

  static func == (left: PageViewItem, right: PageViewItem) -> Bool { left.id == right.id }

  static func items(of groups: [Form.Group]) -> [PageViewItem] {
    var items: [PageViewItem] = []
    items.reserveCapacity(groups.reduce(0) { $0 + $1.settings.count + 2 })
    var titles: [String: Int] = [:]
    for group in groups {
      if !group.title.isEmpty || group.help != nil {
        let repeats = titles[group.title, default: 0]
        titles[group.title] = repeats + 1
        let owner = group.owner.map { ObjectIdentifier($0) }
        let id = ID.heading(group.title + (group.help ?? ""), owner: owner, repeats: repeats)
        items.append(PageViewItem(id: id, content: .heading(group)))
      }
      items += rows(of: group)
    }
    return items
  }

  func makeView(in environment: RowEnvironment) -> Widget {
    switch content {
    case .heading(let group): GroupHeading(of: group, in: environment)
    case .row(let setting): RowView(setting, in: environment)
    case .adder(let owner): AddMemberRow(of: owner, in: environment)
    }
  }

  private static func rows(of group: Form.Group) -> [PageViewItem] {
    var rows: [PageViewItem] = []
    for setting in group.settings {
      rows.append(PageViewItem(id: .row(ObjectIdentifier(setting)), content: .row(setting)))
    }
    if let owner = group.owner, !owner.availableActions.isDisjoint(with: [.addKey, .addItem]) {
      rows.append(PageViewItem(id: .adder(ObjectIdentifier(owner)), content: .adder(owner: owner)))
    }
    guard let last = rows.indices.last else { return [] }
    rows[0].isFirstOfGroup = true
    rows[last].isLastOfGroup = true
    return rows
  }
}
