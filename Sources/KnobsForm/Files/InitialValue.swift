import KnobsDescription
import KnobsDocument

/// The value that a key gets when it is added, or when the user picks another type for it.
@MainActor
struct InitialValue {
  let target: DescribedValue

  /// Nil where the control has an empty state that the user can type into.
  var whenAdded: ConfigValue? {
    let kind = target.kind
    if kind != .table, let value = target.storableDefault, target.variant.fits(value) { return value }
    switch kind {
    case .toggle:
      return .bool(true)
    case .choice(let choices):
      let taken = target.provenance == .item ? target.parent?.members?.list ?? [] : []
      return (choices.first { !taken.contains($0.value) } ?? choices.first)?.value
    case .list:
      return target.variant.details.newTuple ?? (target.traits.canHoldEmptyList ? .list([]) : nil)
    case .table:
      return newTable
    default:
      return nil
    }
  }

  /// What can be kept of a value of another type.
  func converted(from old: ConfigValue) -> ConfigValue? {
    let isScalar = old.isScalar && old != .null
    switch target.kind {
    case .text:
      return isScalar ? .string(old.plainText) : nil
    case .list:
      return isScalar ? .list([old]) : nil
    case .table:
      let named = target.table?.named ?? []
      let kept = (old.table ?? ConfigTable()).filter { named.contains($0.key) }
      return kept.isEmpty ? nil : tagged(ConfigTable(kept.map { ($0.key, $0.value) }))
    default:
      let single = old.list?.count == 1 ? old.list?.first : old
      let value = single.flatMap { target.kind.value(of: $0.plainText) }
      return value.flatMap { target.variant.fits($0) ? $0 : nil }
    }
  }

  private var newTable: ConfigValue? {
    if target.parent?.holdsNamedBlocks == true { return .emptyTable }
    guard !target.traits.isTextual else { return nil }
    let required = target.table?.required ?? []
    let table = tagged(ConfigTable(omittingNil: required.map { ($0, target.child(.key($0)).storableDefault) }))
    let needsKeys = target.provenance == .item || !target.description.isEnforced
    let waitsForKey = needsKeys && table == .emptyTable && target.traits.hasBlockStyle
    return waitsForKey ? nil : table
  }

  private func tagged(_ table: ConfigTable) -> ConfigValue {
    var table = table
    for (key, tag) in target.variant.details.tags { table[key] = tag }
    return .table(table)
  }
}
