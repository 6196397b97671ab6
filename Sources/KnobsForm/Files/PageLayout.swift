import KnobsDescription
import KnobsDocument

/// Arranges the settings of one page: a group for each table inside it and each topic of the manual, and a row with a
/// sub-page for lists, unions, named entries and tables that nest without end.
@MainActor
struct PageLayout {
  private static let depthLimit: Int = 4

  /// Past this many rows on a page, tables that the file does not have become sub-pages.
  private static let crowd: Int = 2000

  /// A table with no more documented keys than this is not split by topic.
  private static let oneGroup: Int = 30

  private let rowLimit: Int
  private var groups: [Form.Group] = []
  private var unknownKeys: [any Setting] = []
  private var rowCount: Int = 0

  /// The groups of a table's or a list's page, as far as its first `rowLimit` rows.
  static func groups(of owner: FileSetting, rowLimit: Int) -> [Form.Group] {
    var layout = PageLayout(rowLimit: rowLimit)
    layout.add(owner, title: owner.title, outer: [])
    guard !layout.unknownKeys.isEmpty else { return layout.groups }
    return layout.groups + [Form.Group(title: GeneratedTitle.otherKeys, settings: layout.unknownKeys)]
  }

  private mutating func add(_ owner: FileSetting, title: String, outer: [FileSetting]) {
    guard rowCount < rowLimit else { return }
    let order = MemberOrder(of: owner)
    let members = order.settings(for: order.steps.prefix(rowLimit))
    let chain = outer + [owner]
    rowCount += members.count
    var rows: [any Setting] = []
    var tables: [FileSetting] = []
    for member in members {
      if member.provenance == .unknown {
        unknownKeys.append(member)
      } else if hasRoom(for: member, under: chain) {
        tables.append(member)
      } else {
        rows.append(member)
      }
    }
    let (main, byTopic) = Self.split(rows, of: owner)
    if !main.isEmpty || outer.isEmpty || owner.availableActions.contains(.addKey) {
      groups.append(Form.Group(title: title, settings: main, owner: owner))
    }
    groups += byTopic
    for table in tables {
      add(table, title: outer.isEmpty ? table.title : "\(title) › \(table.title)", outer: chain)
    }
  }

  /// What was set stays in the table's own group, at the top.
  private static func split(_ rows: [any Setting], of owner: FileSetting) -> ([any Setting], [Form.Group]) {
    guard let topics = owner.described.table?.topics, topics.count > oneGroup else { return (rows, []) }
    let order = MemberOrder(of: owner)
    func topic(of row: any Setting) -> String {
      guard let key = row.key?.lastKey, !order.wasSet(.key(key)) else { return "" }
      return topics[key] ?? ""
    }
    let grouped = Dictionary(grouping: rows, by: topic)
    let titles = rows.map(topic).uniqued().filter { !$0.isEmpty }
    let groups = titles.map {
      Form.Group(title: owner.described.table?.title(ofTopic: $0) ?? $0, settings: grouped[$0] ?? [])
    }
    return (grouped[""] ?? [], groups)
  }

  private func hasRoom(for table: FileSetting, under chain: [FileSetting]) -> Bool {
    guard chain.count <= Self.depthLimit, table.described.isOpen(under: chain.map(\.described)) else { return false }
    return rowCount < Self.crowd || table.isSet
  }
}

/// Which tables and lists get a page or a group, in place of a row.
extension DescribedValue {
  /// Whether it always has this place and this kind, so that a page or a group can stand for it.
  private var isFixture: Bool {
    guard provenance == .declared || provenance == .found else { return false }
    return !description.isEnforced || description.variants.count == 1
  }

  /// Whether this is a table whose rows can stand on the page of the tables around it.
  func isOpen(under outer: [DescribedValue]) -> Bool {
    // A manual knows such a table as one setting, and nothing of its keys.
    guard kind == .table, isFixture, description.expectedKind == nil else { return false }
    if let value = held?.nonNull, value.table == nil { return false }
    let own = variant.details.definitions
    let enclosing = outer.map(\.variant.details.definitions)
    return own.isEmpty || !enclosing.contains { own.isSubset(of: $0) }
  }

  var isListOfTables: Bool {
    guard kind == .list, isFixture, held?.isScalar != true else { return false }
    guard description.isEnforced else { return held?.list?.contains { $0.table != nil } == true }
    let item = child(.index(0)).description
    return item.isEnforced && item.variants.contains { $0.kind == .table }
  }
}
