import KnobsDescription
import KnobsDocument

/// One kind of value that a schema allows, with the schemas that hold for it.
final class SchemaBranch {
  let kind: ValueKind
  let subschemas: [Schema]

  /// The facets from this one on tell it from the other alternatives.
  private let ownFrom: Int

  init(_ kind: ValueKind, subschemas: [Schema], ownFrom: Int) {
    self.kind = kind
    self.subschemas = subschemas
    self.ownFrom = ownFrom
  }

  var ownFacets: ArraySlice<Schema> { subschemas.dropFirst(ownFrom) }

  /// What a form gets to see of it.
  private(set) lazy var variant: Variant = Variant(kind, authority: .enforced, details: details)

  /// The schemas that hold only under a condition, whether or not that is met.
  private(set) lazy var branches: [Schema] = {
    var found: [Schema] = []
    var next = subschemas
    while !next.isEmpty {
      let known = found.count
      found = EffectiveSchema.closure(of: next.flatMap(\.branches), after: found)
      next = Array(found[known...])
    }
    return found
  }()

  /// The keys that the schemas name, also in their branches.
  private(set) lazy var declaredKeys: Set<String> = Set((subschemas + branches).flatMap { $0.names("properties") })

  /// Whether the user is meant to make up keys: the schemas say what those hold, or name no keys at all.
  var takesNewKeys: Bool {
    if subschemas.contains(where: { !$0.names("patternProperties").isEmpty }) { return true }
    let others = subschemas.compactMap(\.otherKeys)
    if others.contains(where: \.isFalse) { return false }
    return declaredKeys.isEmpty || others.contains { $0.value.table != nil }
  }

  func keyStatus(of key: String, isKnown: Bool) -> SettingDescription.KeyStatus {
    if declaredKeys.contains(key) { return .named }
    return isKnown || declaredKeys.isEmpty ? .entry : .unknown
  }

  /// Its values, if it has only a few.
  var choices: [Choice] {
    switch kind {
    case .choice(let choices): choices
    case .toggle: [Choice(.bool(true)), Choice(.bool(false))]
    default: []
    }
  }

  /// The one alternative that serves for both, if there is one.
  func joined(with other: SchemaBranch) -> SchemaBranch? {
    switch (kind, other.kind) {
    case (.text, .text):
      return self
    case (.integer(let mine), .integer(let others)):
      let lowest = min(mine.lowerBound, others.lowerBound)
      return changed(to: .integer(lowest...max(mine.upperBound, others.upperBound)))
    default:
      return kind.isNumber && other.kind.isNumber ? changed(to: .anyDecimal) : nil
    }
  }

  func changed(to kind: ValueKind) -> SchemaBranch {
    SchemaBranch(kind, subschemas: subschemas, ownFrom: ownFrom)
  }

  private var details: Variant.Details {
    var details = Variant.Details()
    if kind.isNumber {
      details.step = subschemas.firstNonNil { $0["multipleOf"]?.number }
      details.excludedLimits = subschemas.flatMap(\.bounds).filter(\.isExclusive).map(\.limit.double)
    }
    guard kind.isContainer else { return details }
    let title = ownFacets.reversed().firstNonNil(\.title)
    details.title = title.flatMap { $0.count <= 30 ? $0 : nil }
    details.tags = ConfigTable(ownFacets.flatMap(\.tags))
    details.definitions = Set(subschemas.filter { $0["properties"] != nil }.map(ObjectIdentifier.init))
    details.hasConditions = !branches.isEmpty
    return details
  }
}

extension Schema {
  var branches: [Schema] {
    let dependent = ["dependentSchemas", "dependencies"].flatMap { keyword in
      names(keyword).compactMap { schema(keyword, $0) }
    }
    return ["then", "else"].compactMap(schema) + dependent
  }

  /// The keys that can have only one value.
  fileprivate var tags: [(String, ConfigValue)] {
    names("properties").compactMap { key in
      guard let values = schema("properties", key)?.fixedValues, values.count == 1 else { return nil }
      return (key, values[0])
    }
  }
}

extension ValueKind {
  static func choosing(_ choices: [Choice]) -> ValueKind {
    let isSwitch = choices.count == 2 && choices.allSatisfy { $0.value.bool != nil }
    return isSwitch ? .toggle : .choice(choices)
  }
}
