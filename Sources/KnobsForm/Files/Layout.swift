import KnobsDocument

/// Arranges a file's settings: a page for each table at the top, a group for each table inside one, and a row with a
/// sub-page for lists, unions, named entries and tables that nest without end.
@MainActor
struct Layout {
  private static let depthLimit: Int = 4

  /// Past this many rows on a page, tables that the file does not have become sub-pages.
  private static let rowLimit: Int = 2000

  private var groups: [Form.Group] = []
  private var strangers: [Setting] = []
  private var rowCount: Int = 0

  static func pages(of root: FileSetting) -> [Form.Page] {
    guard root.variant.kind == .table else {
      return [
        Form.Page(title: root.title, owner: root) {
          root.variant.isContainer ? groups(of: root) : [Form.Group(title: "", settings: [root])]
        }
      ]
    }
    var (rows, strangers, pages): ([Setting], [Setting], [Form.Page]) = ([], [], [])
    for member in root.members {
      if member.role == .stranger {
        strangers.append(member)
      } else if member.isOpen(under: [root]) || member.isListOfTables, let page = member.subpage {
        pages.append(page)
      } else {
        rows.append(member)
      }
    }
    if root.variant.takesNewKeys { rows.append(root.adder) }
    if !root.alternatives.isEmpty, root.isTyped { rows.insert(root, at: 0) }
    func page(_ title: String, _ rows: [Setting], owner: FileSetting?) -> [Form.Page] {
      rows.isEmpty
        ? [] : [Form.Page(title: title, owner: owner) { [Form.Group(title: title, settings: rows, owner: owner)] }]
    }
    // With nothing but the row that adds a key, the first page would greet the user empty.
    let isBare = rows.count == 1 && rows[0] === root.adder && !pages.isEmpty
    let general = page(isBare ? "New Keys" : root.title, rows, owner: root)
    return (isBare ? pages + general : general + pages) + page("Other Keys", strangers, owner: nil)
  }

  static func groups(of owner: FileSetting) -> [Form.Group] {
    var layout = Layout()
    layout.add(owner, title: owner.title, outer: [])
    return layout.groups
      + (layout.strangers.isEmpty ? [] : [Form.Group(title: "Other Keys", settings: layout.strangers)])
  }

  private mutating func add(_ owner: FileSetting, title: String, outer: [FileSetting]) {
    let (members, chain) = (owner.members, outer + [owner])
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
  /// The settings inside a table or a list, in the order of the schema and then of the file.
  fileprivate var members: [FileSetting] {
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
    return (steps + pending.filter { !steps.contains($0) }).compactMap(child).filter {
      !($0.isDeprecated || $0.shape.isForbidden) || $0.held != nil
    }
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
