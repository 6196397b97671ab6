import KnobsDescription
import KnobsDocument

/// Which keys or items a table or a list shows, and in what order.
@MainActor
struct MemberOrder {
  /// With more keys than this, those that are set would be hard to find among a schema's.
  private static let longList: Int = 20

  private let owner: FileSetting
  private let described: DescribedValue
  /// What it had when the file was last read. Rows are ordered by this, so that none moves while it is edited.
  private let asRead: ConfigValue?

  init(of owner: FileSetting) {
    self.owner = owner
    described = owner.described
    asRead = owner.model?.valuesAsRead[owner.path]
  }

  /// Those that are described, those in the file, and those being added. What was set may come first.
  var steps: [ConfigPath.Step] { withSetFirst(fixedSteps) }

  /// The same in an order that does not depend on which are set.
  var fixedSteps: [ConfigPath.Step] {
    let (members, pending) = (described.members, owner.treeState.pending)
    guard let table = described.table else {
      let count = members?.list?.count ?? 0
      return (0..<(pending.contains(.index(count)) ? count + 1 : count)).map { .index($0) }
    }
    var steps = (table.inFile ?? members?.table?.keys ?? []).map(ConfigPath.Step.key)
    let known = (table.named + table.documented).map(ConfigPath.Step.key)
    if !known.isEmpty || !pending.isEmpty { steps = (known + steps + pending).uniqued() }
    let rowKey = rowKeys(among: known)
    if described.context.precedence != nil { steps = addingOtherFiles(to: steps).map(rowKey).uniqued() }
    var hidden = described.variant.details.tags.keys.map(ConfigPath.Step.key)
    if owner.path.isRoot, members?[.key("$schema")] == nil { hidden.append(.key("$schema")) }
    return steps.filter { !hidden.contains($0) }
  }

  func withSetFirst(_ steps: [ConfigPath.Step]) -> [ConfigPath.Step] {
    guard putsSetFirst, let asRead, let table = described.table else { return steps }
    let rowKey = rowKeys(among: (table.named + table.documented).map(ConfigPath.Step.key))
    let filled = asRead.steps.filter { asRead[$0] != .emptyTable }.map(rowKey)
    return filled.isEmpty ? steps : (filled.filter(Set(steps).contains) + steps).uniqued()
  }

  /// Gives a negated key, or the opposite of a known one, the row of that.
  private func rowKeys(among known: [ConfigPath.Step]) -> (ConfigPath.Step) -> ConfigPath.Step {
    guard let precedence = described.context.precedence else { return { $0 } }
    let folded = described.context.file.document.format.folded
    return { step in
      guard let plain = step.key.flatMap(precedence.plainKey) else { return step }
      return (known + (described.members?.steps ?? [])).first { $0.key.map(folded) == plain } ?? step
    }
  }

  private func addingOtherFiles(to steps: [ConfigPath.Step]) -> [ConfigPath.Step] {
    let added = described.context.precedence?.keys(addedTo: owner.path) ?? []
    guard !added.isEmpty else { return steps }
    let folded = described.context.file.document.format.folded
    let present = Set(steps.compactMap(\.key).map { folded($0.withoutBrackets) })
    return steps + added.filter { !present.contains(folded($0)) }.uniqued(by: folded).map { .key($0) }
  }

  var putsSetFirst: Bool {
    guard let table = described.table, described.members?.table?.isOrdered != true else { return false }
    return !table.documented.isEmpty || (table.named.count > Self.longList && owner.model?.putsSetFirst == true)
  }

  /// Whether the file had a member when it was read.
  func wasSet(_ step: ConfigPath.Step) -> Bool { asRead?[step] != nil }

  /// The settings for keys or items, but for those that nobody should set and nobody has.
  func settings(for steps: some Sequence<ConfigPath.Step>) -> [FileSetting] {
    (owner.model?.tree.children(steps, of: owner) ?? []).filter { member in
      let isDiscouraged = member.description.isDeprecated || member.description.isForbidden
      return !isDiscouraged || member.described.held != nil
    }
  }
}
