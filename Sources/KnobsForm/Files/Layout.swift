import KnobsDocument

/// Arranges a file's settings: a page for each table at the top, a group for each table inside one, and a row with a
/// sub-page for lists, unions, named entries and tables that nest without end.
@MainActor
struct Layout {
  private static let depthLimit: Int = 4

  /// Past this many rows on a page, tables that the file does not have become sub-pages.
  private static let rowLimit: Int = 2000

  private let limit: Int
  private var groups: [Form.Group] = []
  private var strangers: [Setting] = []
  private var rowCount: Int = 0

  static func pages(of root: FileSetting) -> [Form.Page] {
    guard root.variant.kind == .table else {
      let page = root.subpage ?? Form.Page(title: nil, owner: root) { _ in [Form.Group(title: "", settings: [root])] }
      return [page]
    }
    // Without a schema, a plain value is a row of the first page, which is all that needs to be known of it yet.
    let (contents, steps) = (root.contents, root.memberSteps)
    let isRow = steps.map { !root.isTyped && contents?[$0]?.isScalar == true }
    var (rowSteps, strangers, pages): ([ConfigPath.Step], [Setting], [Form.Page]) = ([], [], [])
    for (step, isRow) in zip(steps, isRow) {
      if isRow {
        rowSteps.append(step)
      } else if let member = root.member(step) {
        if member.role == .stranger {
          strangers.append(member)
        } else if member.isOpen(under: [root]) || member.isListOfTables, let page = member.subpage {
          pages.append(page)
        } else {
          rowSteps.append(step)
        }
      }
    }
    let picker: [Setting] = root.isTyped && !root.alternatives.isEmpty ? [root] : []
    let adder = root.variant.takesNewKeys ? [root.adder] : []
    // With nothing but the row that adds a key, the first page would greet the user empty, so it comes last.
    let isBare = rowSteps.isEmpty && picker.isEmpty && !pages.isEmpty
    let title = isBare ? "New Keys" : root.title
    let general = Form.Page(title: title, owner: root) { [rowSteps] limit in
      [Form.Group(title: title, settings: picker + rowSteps.prefix(limit).compactMap(root.member) + adder, owner: root)]
    }
    if !isBare { pages.insert(general, at: 0) } else if !adder.isEmpty { pages.append(general) }
    let others = Form.Page(title: "Other Keys") { [strangers] in [Form.Group(title: "Other Keys", settings: strangers)]
    }
    return pages + (strangers.isEmpty ? [] : [others])
  }

  /// The groups of a table's or a list's page, as far as its first `limit` rows.
  static func groups(of owner: FileSetting, limit: Int) -> [Form.Group] {
    var layout = Layout(limit: limit)
    layout.add(owner, title: owner.title, outer: [])
    return layout.groups
      + (layout.strangers.isEmpty ? [] : [Form.Group(title: "Other Keys", settings: layout.strangers)])
  }

  private mutating func add(_ owner: FileSetting, title: String, outer: [FileSetting]) {
    guard rowCount < limit else { return }
    let (members, chain) = (owner.memberSteps.prefix(limit).compactMap(owner.member), outer + [owner])
    rowCount += members.count
    var (rows, tables): ([Setting], [FileSetting]) = ([], [])
    for member in members {
      if member.role == .stranger {
        strangers.append(member)
      } else if chain.count <= Self.depthLimit, member.isOpen(under: chain), rowCount < Self.rowLimit || member.isSet {
        tables.append(member)
      } else {
        rows.append(member)
      }
    }
    if owner.variant.kind == .list || owner.variant.takesNewKeys { rows.append(owner.adder) }
    if !rows.isEmpty || outer.isEmpty { groups.append(Form.Group(title: title, settings: rows, owner: owner)) }
    for table in tables { add(table, title: outer.isEmpty ? table.title : "\(title) › \(table.title)", outer: chain) }
  }
}

extension FileSetting {
  /// The keys or the indexes of a table or a list, in the order of the schema and then of the file.
  fileprivate var memberSteps: [ConfigPath.Step] {
    let contents = contents
    pending.removeAll { contents?[$0] != nil || $0.index.map { $0 != contents?.list?.count ?? 0 } == true }
    var steps: [ConfigPath.Step] = contents?.list?.indices.map { .index($0) } ?? []
    if variant.kind == .table {
      var keys = contents?.table?.keys ?? []
      if variant.facets.isEmpty, let commentary = source?.commentary { keys = commentary.keys(in: path, with: keys) }
      let named = variant.declaredKeys + (defaultValue?.table?.keys ?? [])
      var seen = Set(variant.tags.keys.map { ConfigPath.Step.key($0) })
      steps = keys.map { .key($0) }
      if !named.isEmpty { steps = (named.map { .key($0) } + steps).filter { seen.insert($0).inserted } }
      if path.isRoot { steps.removeAll { $0 == .key("$schema") && contents?[$0] == nil } }
    }
    return steps + pending.filter { !steps.contains($0) }
  }

  /// The setting for a key, unless it is one that nobody should set and nobody has.
  fileprivate func member(_ step: ConfigPath.Step) -> FileSetting? {
    child(step).flatMap { !($0.isDeprecated || $0.shape.isForbidden) || $0.held != nil ? $0 : nil }
  }

  /// Whether this is a table whose rows can stand on the page of the tables around it.
  fileprivate func isOpen(under outer: [FileSetting]) -> Bool {
    guard variant.kind == .table, role == .declared || role == .found, shape.variants.count < 2,
      held.map({ $0.table != nil || $0 == .null }) ?? true
    else { return false }
    let own = variant.facets.filter { $0["properties"] != nil }
    return own.isEmpty
      || !outer.contains { table in own.allSatisfy { facet in table.variant.facets.contains { $0 === facet } } }
  }

  fileprivate var isListOfTables: Bool {
    guard variant.kind == .list, role == .declared || role == .found, shape.variants.count < 2, held?.isScalar != true
    else { return false }
    guard isTyped else { return held?.list?.contains { $0.table != nil } == true }
    return source?.shapes.shape(of: .index(0), in: variant).shape.variants.contains { $0.kind == .table } == true
  }
}
