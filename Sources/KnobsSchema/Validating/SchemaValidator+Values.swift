import KnobsDocument

/// The rules that look at one value by itself.
extension SchemaValidator {
  func error(of rule: SchemaConstraint, for value: ConfigValue) -> ViolationReason? {
    switch rule {
    case .never:
      return .oneOf(types: [], values: [])
    case .type(let types) where !types.contains(where: { $0.includes(value) }):
      return .oneOf(types: types, values: [])
    case .choice(let values) where !values.contains(where: value.isSameInJSON):
      return .oneOf(types: [], values: values)
    case .bound(let bound) where value.number.map(bound.admits) == false:
      return .within(bound)
    case .multiple(let step) where value.number?.isMultiple(of: step) == false:
      return .multiple(of: step)
    case .size(let type, let range) where type.includes(value):
      let size = value.list?.count ?? value.table?.count ?? value.plainText.unicodeScalars.count
      if size < range.lowerBound { return .atLeast(range.lowerBound, of: type) }
      return size > range.upperBound ? .atMost(range.upperBound, of: type) : nil
    case .pattern(let pattern, let words) where JSONType.string.includes(value):
      let isMatch = matches(value.plainText, pattern: pattern)
      return isMatch == false ? .matching(pattern: pattern, words: words) : nil
    case .unique:
      var seen: Set<[UInt8]> = []
      let repeated = value.list?.firstIndex { !seen.insert(Array($0.identityInJSON.utf8)).inserted }
      return repeated.map { .noRepeats(index: $0) }
    default:
      return nil
    }
  }
}

extension ConfigNumber {
  fileprivate func isMultiple(of step: ConfigNumber) -> Bool {
    if let whole = exactly(Int128.self), let step = step.exactly(Int128.self) {
      return whole.isMultiple(of: step)
    }
    // Decimal fractions are not exact in binary, so 0.3 / 0.1 is only nearly 3.
    let quotient = double / step.double
    let tolerance = abs(quotient) * 4 * .ulpOfOne
    return quotient.isFinite && abs(quotient - quotient.rounded()) <= tolerance
  }
}
