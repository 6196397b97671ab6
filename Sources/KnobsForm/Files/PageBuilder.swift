import KnobsDescription
import KnobsDocument
import KnobsGLib
import KnobsText

/// The pages of a file: one for each table at the top, and for its plain values one for each topic of the manual.
@MainActor
struct PageBuilder {
  private enum Slot {
    case rows(topic: String)
    case table(Form.Page)

    /// What a profile's patterns call it.
    @MainActor
    var name: String {
      switch self {
      case .rows(let topic): "#" + topic
      case .table(let page): (page.owner?.key?.lastKey?.withoutBrackets ?? "") + ".*"
      }
    }
  }

  private let root: FileSetting
  private let order: MemberOrder
  private var slots: [Slot] = []
  /// By topic, which is empty for those that have none.
  private var rows: [String: [ConfigPath.Step]] = [:]
  private var unknownKeys: [any Setting] = []

  static func of(_ root: FileSetting) -> [Form.Page] {
    guard root.described.kind == .table else {
      let single = [Form.Group(title: "", settings: [root])]
      return [root.page ?? Form.Page(title: root.title, owner: root) { _ in single }]
    }
    if let described = root.described.table?.pages { return described().map { page($0, of: root) } }
    var pages = PageBuilder(root: root)
    pages.sortMembers()
    return pages.ordinaryPages + pages.pageOfUnknownKeys
  }

  private static func page(_ described: TableDescription.Page, of root: FileSetting) -> Form.Page {
    let page = Form.Page(title: translation(of: described.title), owner: nil) { rowLimit in
      var groups: [Form.Group] = []
      for (title, path) in described.groups where groups.reduce(0, { $0 + $1.settings.count }) < rowLimit {
        guard let table = root.model?.tree.setting(at: path), case let order = MemberOrder(of: table) else { continue }
        groups.append(Form.Group(title: title, settings: order.settings(for: order.steps)))
      }
      return groups.filter { !$0.settings.isEmpty }
    }
    page.hasSetValues = described.groups.contains { group in
      root.described.members?[group.table]?.table?.values.contains { $0.table == nil } == true
    }
    return page
  }

  private init(root: FileSetting) {
    self.root = root
    order = MemberOrder(of: root)
  }

  private mutating func sortMembers() {
    let values = root.described.members
    let topics = root.described.table?.topics ?? [:]
    let isGuessed = !root.description.isEnforced
    let hidden = root.model?.hiddenKeys ?? []
    for step in order.fixedSteps where hidden.isEmpty || step.key?.matches(anyOf: hidden) != true {
      let topic = step.key.flatMap { topics[$0] }
      // Without a schema, a plain value is a row, which is all that needs to be known of it yet.
      if isGuessed, values?[step]?.isScalar ?? (topic != nil) {
        add(step, to: topic ?? "")
      } else if let member = order.settings(for: [step]).first {
        if member.provenance == .unknown {
          unknownKeys.append(member)
        } else if member.described.isOpen(under: [root.described]) || member.described.isListOfTables,
          let page = member.page
        {
          slots.append(.table(page))
        } else {
          add(step, to: topic ?? "")
        }
      }
    }
  }

  private mutating func add(_ step: ConfigPath.Step, to topic: String) {
    if rows[topic] == nil {
      let leads = topic.isEmpty && !order.putsSetFirst
      slots.insert(.rows(topic: topic), at: leads ? 0 : slots.count)
    }
    rows[topic, default: []].append(step)
  }

  private var ordinaryPages: [Form.Page] {
    guard root.model?.hiddenKeys.contains("*") != true else { return [] }
    var rest = slots.map { (name: $0.name.inLowerCase, slot: $0) }
    let gathered = (root.described.table?.pageRules ?? []).compactMap { rule -> Form.Page? in
      let own = Self.take(for: rule, from: &rest)
      return own.isEmpty ? nil : Form.Page(title: translation(of: rule.title), id: "#" + rule.title, of: own.map(page))
    }
    let pages = gathered + rest.map { page(of: $0.slot) }
    guard rows.isEmpty else { return pages }
    if pages.isEmpty || !root.alternatives.isEmpty { return [page(root.title)] + pages }
    // With nothing but the row that adds a key, this page would greet the user empty, so it comes last.
    return root.availableActions.contains(.addKey) ? pages + [page(GeneratedTitle.newKeys)] : pages
  }

  /// The slots of one page, in the order of its patterns. A topic of the page's own title is first.
  private static func take(
    for rule: (title: String, patterns: [String]), from slots: inout [(name: String, slot: Slot)]
  ) -> [Slot] {
    var taken: [Slot] = []
    for pattern in ["#" + rule.title] + rule.patterns where pattern.hasPrefix("#") || pattern.hasSuffix(".*") {
      let (wanted, isTopic) = (pattern.inLowerCase, pattern.hasPrefix("#"))
      let isLiteral = !Glob.hasWildcards(String(pattern.dropLast(isTopic ? 0 : 2)))
      slots.removeAll { name, slot in
        let fits =
          isLiteral ? name.hasSameBytes(as: wanted) : name.hasPrefix("#") == isTopic && name.matches(anyOf: [wanted])
        if fits { taken.append(slot) }
        return fits
      }
    }
    return taken
  }

  private func page(of slot: Slot) -> Form.Page {
    switch slot {
    case .rows(""): page(root.title)
    case .rows(let topic): page(root.described.table?.title(ofTopic: topic) ?? topic, topic: topic)
    case .table(let page): page
    }
  }

  private var pageOfUnknownKeys: [Form.Page] {
    guard !unknownKeys.isEmpty else { return [] }
    let others = Form.Group(title: GeneratedTitle.otherKeys, settings: unknownKeys)
    let page = Form.Page(title: others.title, groups: [others])
    page.hasSetValues = true
    return [page]
  }

  private func page(_ title: String, topic: String = "") -> Form.Page {
    let steps = rows[topic] ?? []
    // Beside a page of hosts, a page of ports needs to say whose they are.
    let block = topic.isEmpty ? nil : root.described.traits.blockKeys.first
    let heading = block.map { GeneratedTitle.forEvery($0, topic: title) } ?? title
    let page = Form.Page(title: title, owner: root, topic: topic) { [root] rowLimit in
      let order = MemberOrder(of: root)
      let settings = order.settings(for: order.withSetFirst(steps).prefix(rowLimit))
      return [Form.Group(title: heading, settings: settings, owner: root)]
    }
    let values = root.described.members
    page.hasSetValues = steps.contains { step in
      values?[step] != nil || root.described.context.valueInForce(at: ConfigPath([step]))?.isOwn == true
    }
    return page
  }
}
