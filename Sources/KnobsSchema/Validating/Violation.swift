import KnobsDocument

/// One way in which a value breaks a schema.
package struct Violation: Equatable {
  package enum Kind: Equatable {
    /// Not of these types, and none of these values.
    case mismatch(types: [JSONType], values: [ConfigValue])
    case missing
    case unknownKey
    case other
  }

  package let path: ConfigPath
  package let kind: Kind
  private let words: String

  init(at path: ConfigPath, _ kind: Kind = .other, _ words: String = "") {
    self.path = path
    self.kind = kind
    self.words = words
  }

  /// What would be accepted.
  package var advice: String {
    guard case .mismatch(let types, let values) = kind else { return words }
    let shown =
      values.count > 12
      ? values.prefix(10).map(\.excerpt) + ["one of \(values.count - 10) more"] : values.map(\.excerpt)
    let options = types.map(\.phrase) + shown
    return options.isEmpty ? "No value is allowed here" : "Use " + options.listed(with: "or")
  }

  /// The best account of why a value fits none of several alternatives, each with what it has against the value.
  static func explaining(_ alternatives: [[Violation]], at path: ConfigPath) -> [Violation] {
    // An alternative of another type, or one whose tag such as `type: "cpu"` differs, is not what the user meant.
    let sameType = alternatives.filter { !$0.contains { $0.path == path && $0.isMismatch } }
    let meant = sameType.filter { sameType.count == 1 || !$0.contains { $0.path.parent == path && $0.isWrongTag } }
    let depth = { (violations: [Violation]) in violations.map(\.path.steps.count).min() ?? 0 }
    if let best = meant.min(by: { (-depth($0), $0.count) < (-depth($1), $1.count) }) { return best }
    let place = sameType.first?.first { $0.path.parent == path && $0.isWrongTag }?.path ?? path
    var (types, values): ([JSONType], [ConfigValue]) = ([], [])
    for violations in alternatives {
      let own = violations.filter { $0.path == place && $0.isMismatch }
      guard case .mismatch(let moreTypes, let moreValues)? = (own.first(where: \.namesValues) ?? own.first)?.kind else {
        continue
      }
      types += moreTypes.filter { !types.contains($0) }
      values += moreValues.filter { !values.contains($0) }
    }
    return [Violation(at: place, .mismatch(types: types, values: values))]
  }

  private var isMismatch: Bool { if case .mismatch = kind { true } else { false } }
  var namesValues: Bool { if case .mismatch(_, let values) = kind { !values.isEmpty } else { false } }
  private var isWrongTag: Bool { if case .mismatch(_, let values) = kind { values.count == 1 } else { false } }
}

extension [String] {
  func listed(with conjunction: String) -> String {
    count > 1 ? dropLast().joined(separator: ", ") + " \(conjunction) " + self[count - 1] : first ?? ""
  }
}
