import KnobsDescription
import KnobsDocument

/// Arranges a file's settings: a page for each table at the top, a group for each table inside one, and a row with a
/// sub-page for lists, unions, named entries and tables that nest without end.
@MainActor
struct Layout {
  private static let depthLimit: Int = 4

  /// Past this many rows on a page, tables that the file does not have become sub-pages.
  private static let crowd: Int = 2000

  private let rowLimit: Int
  private var groups: [Form.Group] = []
  private var strangers: [any Setting] = []
  private var rowCount: Int = 0

  static func pages(of root: PlaceSetting) -> [Form.Page] {
    guard root.kind == .table else {
      let single = [Form.Group(title: "", settings: [root])]
      return [root.page ?? Form.Page(title: root.title, owner: root) { _ in single }]
    }
    let values = root.members
    let isGuessed = !root.description.isBinding
    var rows: [ConfigPath.Step] = []
    var strangers: [any Setting] = []
    var pages: [Form.Page] = []
    for step in root.memberSteps {
      // Without a schema, a plain value is a row of the first page, which is all that needs to be known of it yet.
      if isGuessed, values?[step]?.isScalar == true {
        rows.append(step)
      } else if let member = root.shownMembers([step]).first {
        if member.role == .stranger {
          strangers.append(member)
        } else if member.isOpen(under: [root]) || member.isListOfTables, let page = member.page {
          pages.append(page)
        } else {
          rows.append(step)
        }
      }
    }
    if !rows.isEmpty || !root.alternatives.isEmpty || pages.isEmpty {
      pages.insert(page(root.title, of: root, rows: rows), at: 0)
    } else if root.offers.contains(.addKey) {
      // With nothing but the row that adds a key, this page would greet the user empty, so it comes last.
      pages.append(page(FormTitle.newKeys, of: root, rows: []))
    }
    guard !strangers.isEmpty else { return pages }
    let others = Form.Group(title: FormTitle.otherKeys, settings: strangers)
    return pages + [Form.Page(title: others.title, groups: [others])]
  }

  /// The groups of a table's or a list's page, as far as its first `rowLimit` rows.
  static func groups(of owner: PlaceSetting, rowLimit: Int) -> [Form.Group] {
    var layout = Layout(rowLimit: rowLimit)
    layout.add(owner, title: owner.title, outer: [])
    guard !layout.strangers.isEmpty else { return layout.groups }
    return layout.groups + [Form.Group(title: FormTitle.otherKeys, settings: layout.strangers)]
  }

  private static func page(_ title: String, of root: PlaceSetting, rows: [ConfigPath.Step]) -> Form.Page {
    Form.Page(title: title, owner: root) { rowLimit in
      [Form.Group(title: title, settings: root.shownMembers(rows.prefix(rowLimit)), owner: root)]
    }
  }

  private mutating func add(_ owner: PlaceSetting, title: String, outer: [PlaceSetting]) {
    guard rowCount < rowLimit else { return }
    let members = owner.shownMembers(owner.memberSteps.prefix(rowLimit))
    let chain = outer + [owner]
    rowCount += members.count
    var rows: [any Setting] = []
    var tables: [PlaceSetting] = []
    for member in members {
      if member.role == .stranger {
        strangers.append(member)
      } else if hasRoom(for: member, under: chain) {
        tables.append(member)
      } else {
        rows.append(member)
      }
    }
    if !rows.isEmpty || outer.isEmpty || owner.offers.contains(.addKey) {
      groups.append(Form.Group(title: title, settings: rows, owner: owner))
    }
    for table in tables {
      add(table, title: outer.isEmpty ? table.title : "\(title) › \(table.title)", outer: chain)
    }
  }

  private func hasRoom(for table: PlaceSetting, under chain: [PlaceSetting]) -> Bool {
    guard chain.count <= Self.depthLimit, table.isOpen(under: chain) else { return false }
    return rowCount < Self.crowd || table.isSet
  }
}

extension PlaceSetting {
  /// The keys or the indexes of a table or a list: those that are described, those in the file, and those being added.
  fileprivate var memberSteps: [ConfigPath.Step] {
    let members = members
    guard let table else {
      let count = members?.list?.count ?? 0
      let isAdding = pending.contains(.index(count))
      return (0..<(isAdding ? count + 1 : count)).map { .index($0) }
    }
    let inFile = table.inFile ?? members?.table?.keys ?? []
    var steps = inFile.map(ConfigPath.Step.key)
    if !table.named.isEmpty || !pending.isEmpty {
      steps = (table.named.map(ConfigPath.Step.key) + steps + pending).withoutRepeats()
    }
    var hidden = ownVariant.details.tags.keys.map(ConfigPath.Step.key)
    if path.isRoot, members?[.key("$schema")] == nil { hidden.append(.key("$schema")) }
    return steps.filter { !hidden.contains($0) }
  }

  /// The settings for keys or items, but for those that nobody should set and nobody has.
  fileprivate func shownMembers(_ steps: some Sequence<ConfigPath.Step>) -> [PlaceSetting] {
    children(steps).filter { member in
      let isDiscouraged = member.description.isDeprecated || member.description.isForbidden
      return !isDiscouraged || member.held != nil
    }
  }

  /// Whether it always has this place and this kind, so that a page or a group can stand for it.
  private var isFixture: Bool {
    guard role == .declared || role == .found else { return false }
    return !description.isBinding || description.variants.count == 1
  }

  /// Whether this is a table whose rows can stand on the page of the tables around it.
  fileprivate func isOpen(under outer: [PlaceSetting]) -> Bool {
    guard kind == .table, isFixture else { return false }
    if let value = held?.nonNull, value.table == nil { return false }
    let own = ownVariant.details.definitions
    return own.isEmpty || !outer.contains { own.isSubset(of: $0.ownVariant.details.definitions) }
  }

  fileprivate var isListOfTables: Bool {
    guard kind == .list, isFixture, held?.isScalar != true else { return false }
    guard description.isBinding else { return held?.list?.contains { $0.table != nil } == true }
    guard let item = child(.index(0))?.description, item.isBinding else { return false }
    return item.variants.contains { $0.kind == .table }
  }
}
