import KnobsDocument
import KnobsText

/// What a schema would accept in place of a value, or why it could not be asked.
package indirect enum ViolationReason: Message {
  /// A value of one of these types, or one of these values.
  case oneOf(types: [JSONType], values: [ConfigValue])
  case within(NumericLimit)
  case multiple(of: ConfigNumber)
  case atLeast(Int, of: JSONType)
  case atMost(Int, of: JSONType)
  case matching(pattern: String, words: String?)
  case noRepeats(index: Int)

  /// The item is nil where the schema describes it rather than naming it.
  case mustContain(ConfigValue?, isMoreThanOnce: Bool)
  case mayContain(ConfigValue?, atMost: Int)
  case noMoreItems
  case unknownKey
  case badName(ViolationReason)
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
    case .within(let bound): Self.text(of: bound)
    case .multiple(let step): tr("Enter a multiple of \(step.text)")
    case .atLeast(let count, let type): tr("Use at least \(type.size(count))")
    case .atMost(let count, let type): tr("Use at most \(type.size(count))")
    case .matching(_, let words?):
      words.escapingControls().shortened(to: 200)
    case .matching(let pattern, nil):
      tr("Enter text that matches the pattern \(pattern.shortened(to: 120))")
    case .noRepeats(let index):
      tr("Items must be unique, but item \(index + 1) is a duplicate")
    case .mustContain(let item, false): tr("This list must have \(Self.name(of: item))")
    case .mustContain(let item, true): tr("This list must have \(Self.name(of: item)) more often")
    case .mayContain(let item, let count):
      tr(
        "This list may have \(Self.name(of: item)) at most \(count) time",
        plural: "This list may have \(Self.name(of: item)) at most \(count) times", count: count)
    case .noMoreItems: tr("The list cannot have this many items")
    case .unknownKey: tr("The schema does not know this key")
    case .badName(let reason): tr("This name is not allowed. \(reason.text)")
    case .required(nil): tr("This must be set")
    case .required(let cause?): tr("This must be set when \(cause) is")
    case .notTogether(let keys): Self.exclusion(of: keys)
    case .fitsSeveral(let count):
      tr("This matches \(count) of the schema's alternatives, but must match exactly one")
    case .unreadablePattern(let pattern):
      tr("Not checked: the schema's pattern \(Self.excerpt(of: pattern)) cannot be read")
    case .slowPattern(let pattern):
      tr("Not checked: the schema's pattern \(Self.excerpt(of: pattern)) takes too long on this text")
    case .missingReference(let address):
      tr("Not checked: the schema refers to \(address), which could not be loaded")
    case .referenceLoop: tr("Not checked: the schema has a circular reference")
    case .referencesMultiply: tr("Not checked: the schema's references take too many steps")
    case .referencesTooDeep: tr("Not checked: the schema's references are nested too deep")
    }
  }

  private static func offer(_ types: [JSONType], _ values: [ConfigValue]) -> String {
    let shown = values.count > 12 ? values.prefix(10) : values[...]
    var options = types.map(\.valueType.text) + shown.map(\.excerpt)
    if shown.count < values.count {
      options.append(tr("one of \(values.count - shown.count) more"))
    }
    guard let last = options.popLast() else { return tr("No value is allowed here") }
    let others = options.joined(separator: ", ")
    return options.isEmpty ? tr("Use \(last)") : tr("Use \(others) or \(last)")
  }

  private static func text(of bound: NumericLimit) -> String {
    switch (bound.isLower, bound.isExclusive) {
    case (true, true): tr("Enter a number above \(bound.limit.text)")
    case (false, true): tr("Enter a number below \(bound.limit.text)")
    case (true, false): tr("Enter a number of \(bound.limit.text) or more")
    case (false, false): tr("Enter a number of \(bound.limit.text) or less")
    }
  }

  private static func name(of item: ConfigValue?) -> String {
    item?.excerpt ?? tr("an item of the kind that the schema asks for")
  }

  private static func exclusion(of keys: [String]) -> String {
    guard let last = keys.last else { return tr("The schema does not allow this value") }
    guard keys.count > 1 else { return tr("\(last) cannot be set here") }
    let others = keys.dropLast().joined(separator: ", ")
    return tr("\(others) and \(last) cannot be set together")
  }

  private static func excerpt(of pattern: String) -> String {
    ConfigValue.string(pattern).excerpt
  }

}

extension JSONType {
  /// The size of a value of this type, with what it is counted in.
  fileprivate func size(_ count: Int) -> String {
    switch self {
    case .string: tr("\(count) character", plural: "\(count) characters", count: count)
    case .array: tr("\(count) item", plural: "\(count) items", count: count)
    default: tr("\(count) key", plural: "\(count) keys", count: count)
    }
  }
}
