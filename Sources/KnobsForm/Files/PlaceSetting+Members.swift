import KnobsDescription
import KnobsDocument

/// Which keys or items a table or a list shows, and in what order.
extension PlaceSetting {
  /// With more keys than this, those that are set would be hard to find among a schema's.
  private static let longList: Int = 20

  /// Those that are described, those in the file, and those being added.
  var memberSteps: [ConfigPath.Step] {
    let members = members
    guard let table else {
      let count = members?.list?.count ?? 0
      let isAdding = pending.contains(.index(count))
      return (0..<(isAdding ? count + 1 : count)).map { .index($0) }
    }
    let inFile = table.inFile ?? members?.table?.keys ?? []
    var steps = inFile.map(ConfigPath.Step.key)
    let described = (table.named + table.documented).map(ConfigPath.Step.key)
    if !described.isEmpty || !pending.isEmpty {
      steps = (described + steps + pending).withoutRepeats()
    }
    if putsSetFirst, let asRead = model?.valuesAsRead[path] {
      let filled = asRead.steps.filter { asRead[$0] != .emptyTable }
      steps = (filled.filter(Set(steps).contains) + steps).withoutRepeats()
    }
    var hidden = ownVariant.details.tags.keys.map(ConfigPath.Step.key)
    if path.isRoot, members?[.key("$schema")] == nil { hidden.append(.key("$schema")) }
    return steps.filter { !hidden.contains($0) }
  }

  var putsSetFirst: Bool {
    guard let table, members?.table?.isOrdered != true else { return false }
    let isLong = table.named.count > Self.longList
    return !table.documented.isEmpty || (isLong && model?.putsSetFirst == true)
  }

  /// Whether the file had a member when it was read.
  func wasSet(_ step: ConfigPath.Step) -> Bool {
    model?.valuesAsRead[path]?[step] != nil
  }

  /// The settings for keys or items, but for those that nobody should set and nobody has.
  func shownMembers(_ steps: some Sequence<ConfigPath.Step>) -> [PlaceSetting] {
    children(steps).filter { member in
      let isDiscouraged = member.description.isDeprecated || member.description.isForbidden
      return !isDiscouraged || member.held != nil
    }
  }
}
