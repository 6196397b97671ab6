extension ConfigValue {
  /// A text that is the same for two values if JSON calls them equal, as it does 1 and 1.0.
  package var identityInJSON: String {
    switch self {
    case .number(let number) where !number.isInteger:
      return number.exactly(Int128.self)?.description ?? "\(number.double)"
    case .list(let items):
      return "[" + items.map(\.identityInJSON).joined(separator: ",") + "]"
    case .table(let table):
      let members = table.map { $0.key.quoted() + $0.value.identityInJSON }
      return "{" + members.sorted().joined(separator: ",") + "}"
    default:
      return description
    }
  }

  package func isSameInJSON(as other: ConfigValue) -> Bool {
    if string != nil, other.string != nil { return self == other }
    guard isScalar == other.isScalar else { return false }
    return identityInJSON.hasSameBytes(as: other.identityInJSON)
  }
}
