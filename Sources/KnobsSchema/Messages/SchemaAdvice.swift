import KnobsDocument

/// What a schema would accept in place of a value, or why it could not be asked.
package indirect enum SchemaAdvice: Message {
  /// A value of one of these types, or one of these values.
  case oneOf(types: [JSONType], values: [ConfigValue])
  case within(Bound)
  case multiple(of: ConfigNumber)
  case atLeast(Int, of: JSONType)
  case atMost(Int, of: JSONType)
  case matching(pattern: String)
  case noRepeats(index: Int)

  /// The item is nil where the schema describes it rather than naming it.
  case mustContain(ConfigValue?, isMoreThanOnce: Bool)
  case mayContain(ConfigValue?, atMost: Int)
  case noMoreItems
  case unknownKey
  case badName(SchemaAdvice)
  case required(by: String?)
  case notTogether(keys: [String])
  case fitsSeveral(Int)

  case unreadablePattern(String)
  case slowPattern(String)
  case missingReference(String)
  case referenceLoop
  case referencesMultiply
  case referencesTooDeep

  package var text: String {
    switch self {
    case .oneOf(let types, let values): Self.offer(types, values)
    case .within(let bound): "Enter a number " + Self.text(of: bound)
    case .multiple(let step): "Enter a multiple of \(step.text)"
    case .atLeast(let count, let type): "Use at least \(counted(count, type.unit))"
    case .atMost(let count, let type): "Use at most \(counted(count, type.unit))"
    case .matching(let pattern):
      "Enter text that matches the pattern \(pattern.shortened(to: 120))"
    case .noRepeats(let index):
      "Each item may be here only once, and item \(index + 1) is repeated"
    case .mustContain(let item, false): "This list must have \(Self.name(of: item))"
    case .mustContain(let item, true): "This list must have \(Self.name(of: item)) more often"
    case .mayContain(let item, let count):
      "This list may have \(Self.name(of: item)) at most \(count) times"
    case .noMoreItems: "The list cannot have this many items"
    case .unknownKey: "The schema does not know this key"
    case .badName(let reason): "This name is not allowed. \(reason.text)"
    case .required(nil): "This must be set"
    case .required(let cause?): "This must be set when \(cause) is"
    case .notTogether(let keys): Self.exclusion(of: keys)
    case .fitsSeveral(let count):
      "This fits \(count) of the schema's alternatives, and must fit just one"
    case .unreadablePattern(let pattern): Self.unchecked(pattern, "cannot be read")
    case .slowPattern(let pattern): Self.unchecked(pattern, "takes too long on this text")
    case .missingReference(let address):
      "Not checked: the schema refers to \(address), which is not at hand"
    case .referenceLoop: "Not checked: the schema's references go round in a loop"
    case .referencesMultiply: "Not checked: the schema's references multiply without end"
    case .referencesTooDeep: "Not checked: the schema's references are nested too deep"
    }
  }

  private static func offer(_ types: [JSONType], _ values: [ConfigValue]) -> String {
    let shown = values.count > 12 ? values.prefix(10) : values[...]
    var options = types.map(\.valueType.text) + shown.map(\.excerpt)
    if shown.count < values.count { options.append("one of \(values.count - shown.count) more") }
    return options.isEmpty ? "No value is allowed here" : "Use " + list(options, with: "or")
  }

  private static func text(of bound: Bound) -> String {
    switch (bound.isLower, bound.isExclusive) {
    case (true, true): "above \(bound.limit.text)"
    case (false, true): "below \(bound.limit.text)"
    case (true, false): "of \(bound.limit.text) or more"
    case (false, false): "of \(bound.limit.text) or less"
    }
  }

  private static func name(of item: ConfigValue?) -> String {
    item?.excerpt ?? "an item of the kind that the schema asks for"
  }

  private static func exclusion(of keys: [String]) -> String {
    switch keys.count {
    case 0: "The schema rules this value out"
    case 1: "\(keys[0]) cannot be set here"
    default: "\(list(keys, with: "and")) cannot be set together"
    }
  }

  private static func unchecked(_ pattern: String, _ reason: String) -> String {
    "Not checked: the schema's pattern \(ConfigValue.string(pattern).excerpt) \(reason)"
  }

  private static func list(_ words: [String], with conjunction: String) -> String {
    guard words.count > 1, let last = words.last else { return words.joined() }
    return words.dropLast().joined(separator: ", ") + " \(conjunction) \(last)"
  }
}

extension JSONType {
  /// What its size is counted in.
  fileprivate var unit: String {
    switch self {
    case .string: "character"
    case .array: "item"
    default: "key"
    }
  }
}
