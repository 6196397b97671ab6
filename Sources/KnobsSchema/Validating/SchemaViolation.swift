import KnobsDocument

/// One way in which a value breaks a schema.
package struct SchemaViolation: Hashable {
  package let path: ConfigPath
  package let error: ViolationReason

  init(at path: ConfigPath, _ error: ViolationReason) {
    self.path = path
    self.error = error
  }

  var problem: ValueProblem { ValueProblem(at: path, error, kind: kind) }

  private var kind: ValueProblem.Kind {
    switch error {
    // A list or a table that is too small may be one that is being filled.
    case .required, .mustContain, .atLeast(_, of: .array), .atLeast(_, of: .object): .missing
    case .unknownKey: .unknownKey
    case .badName: .badName
    default: .badValue
    }
  }

  /// The types and the values that would do, if this is about those.
  private var offer: (types: [JSONType], values: [ConfigValue])? {
    guard case .oneOf(let types, let values) = error else { return nil }
    return (types, values)
  }

  var namesValues: Bool { offer?.values.isEmpty == false }

  /// The best account of why a value fits none of several alternatives, each with what it has against the value.
  static func explaining(_ alternatives: [[SchemaViolation]], at path: ConfigPath) -> [SchemaViolation] {
    func isWrongType(_ violation: SchemaViolation) -> Bool {
      violation.path == path && violation.offer != nil
    }
    func isWrongTag(_ violation: SchemaViolation) -> Bool {
      violation.path.parent == path && violation.offer?.values.count == 1
    }
    // An alternative of another type, or one whose tag such as `type: "cpu"` differs, is not what the user meant.
    let sameType = alternatives.filter { !$0.contains(where: isWrongType) }
    let meant = sameType.filter { sameType.count == 1 || !$0.contains(where: isWrongTag) }
    if let best = meant.min(by: isCloser) { return best }
    let tag = sameType.first?.first(where: isWrongTag)
    return [joiningOffers(of: alternatives, at: tag?.path ?? path)]
  }

  /// An alternative is closer to the value the deeper its errors lie, and then the fewer they are.
  private static func isCloser(_ left: [SchemaViolation], than right: [SchemaViolation]) -> Bool {
    let depths = [left, right].map { $0.map(\.path.steps.count).min() ?? 0 }
    return depths[0] == depths[1] ? left.count < right.count : depths[0] > depths[1]
  }

  private static func joiningOffers(of alternatives: [[SchemaViolation]], at path: ConfigPath) -> SchemaViolation {
    let offers = alternatives.compactMap { violations in
      let own = violations.filter { $0.path == path && $0.offer != nil }
      return (own.first(where: \.namesValues) ?? own.first)?.offer
    }
    let types = offers.flatMap(\.types).uniqued()
    let values = offers.flatMap(\.values).uniqued()
    return SchemaViolation(at: path, .oneOf(types: types, values: values))
  }
}
