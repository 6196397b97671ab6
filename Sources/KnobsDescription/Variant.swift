import KnobsDocument

/// One kind of value that a setting may have, and so one control. A union has several.
///
/// A source gives the same object each time, and can tell by it what to say about a table's keys or a list's items.
package final class Variant: Sendable {
  /// What few variants have.
  package struct Details: Sendable {
    package var title: String?
    package var step: ConfigNumber?

    /// The ends of its range that are themselves not allowed.
    package var excludedLimits: [Double] = []

    /// The keys with one fixed value, such as `type: "cpu"`, that mark a table as this variant.
    package var tags: ConfigTable = ConfigTable()

    /// Where its keys are defined. A table that has only the definitions of one around it nests without end.
    package var definitions: Set<ObjectIdentifier> = []

    /// Whether what is said about one of its keys depends on the values of the others.
    package var hasConditions: Bool = false

    /// Whether it is a list with a place for each of its items, so that none can be added, removed or moved.
    package var isTuple: Bool { newTuple != nil }
    /// The items that such a list starts with.
    package var newTuple: ConfigValue?

    package init() {}
  }

  package let kind: ValueKind
  package let authority: DescriptionAuthority
  package let details: Details

  package init(_ kind: ValueKind, authority: DescriptionAuthority, details: Details = Details()) {
    self.kind = kind
    self.authority = authority
    self.details = details
  }

  package var isEnforced: Bool { authority == .enforced }

  /// Whether this variant's control can show the value.
  package func fits(_ value: ConfigValue) -> Bool {
    switch (kind, value) {
    case (.text, .string), (.date, .date), (.toggle, .bool), (.list, .list), (.raw, _):
      return true
    case (.text, .date):
      return isEnforced
    case (.integer, .number(let number)):
      return number.exactly(Int128.self) != nil && (number.isInteger || isEnforced)
    case (.decimal, .number(let number)):
      return number.isInteger ? number.isExactAsDouble : number.double.isFinite
    case (.choice(let choices), _):
      return choices.contains { $0.value.isSameInJSON(as: value) }
    case (.table, .table(let table)):
      return details.tags.allSatisfy { table[$0.key]?.isSameInJSON(as: $0.value) ?? true }
    default:
      return false
    }
  }
}

extension Variant: Equatable {
  package static func == (left: Variant, right: Variant) -> Bool { left === right }
}
