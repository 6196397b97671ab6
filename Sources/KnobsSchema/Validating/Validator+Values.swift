import KnobsDocument

/// The rules that look at one value by itself.
extension Validator {
  func violation(of rule: Rule, by value: ConfigValue) -> Violation? {
    switch rule {
    case .never:
      return Violation(at: path, .mismatch(types: [], values: []))
    case .type(let types):
      return types.contains { $0.includes(value) } ? nil : Violation(at: path, .mismatch(types: types, values: []))
    case .choice(let values):
      return values.contains(where: value.isSameInJSON)
        ? nil : Violation(at: path, .mismatch(types: [], values: values))
    case .bound(let bound):
      guard let number = value.number, !bound.admits(number) else { return nil }
      let (limit, isLower) = (bound.limit.text, bound.isLower)
      return violation(
        bound.isExclusive
          ? "Enter a number \(isLower ? "above" : "below") \(limit)"
          : "Enter a number of \(limit) or \(isLower ? "more" : "less")")
    case .multiple(let step):
      return value.number?.isMultiple(of: step) == false ? violation("Enter a multiple of \(step.text)") : nil
    case .size(let type, let range):
      guard type.includes(value) else { return nil }
      let size = value.list?.count ?? value.table?.count ?? value.plainText.unicodeScalars.count
      guard !range.contains(size) else { return nil }
      let limit = size < range.lowerBound ? range.lowerBound : range.upperBound
      let unit = (type == .string ? "character" : type == .array ? "item" : "key") + (limit == 1 ? "" : "s")
      // A list or a table that is too small may be one that is being filled.
      let kind: Violation.Kind = size < limit && type != .string ? .missing : .other
      return Violation(at: path, kind, "Use at \(size < limit ? "least" : "most") \(limit) \(unit)")
    case .pattern(let pattern):
      guard JSONType.string.includes(value), matches(value.plainText, pattern: pattern) == false else { return nil }
      return violation(
        "Enter text that matches the pattern \(pattern.count > 120 ? pattern.prefix(119) + "…" : pattern)")
    case .unique:
      var seen: Set<[UInt8]> = []
      let repeated = value.list?.firstIndex { !seen.insert(Array($0.identity.utf8)).inserted }
      return repeated.map { violation("Each item may be here only once, and item \($0 + 1) is repeated") }
    default:
      return nil
    }
  }
}

extension ConfigNumber {
  fileprivate func isMultiple(of step: ConfigNumber) -> Bool {
    if let whole = exactly(Int128.self), let step = step.exactly(Int128.self) { return whole.isMultiple(of: step) }
    // Decimal fractions are not exact in binary, so 0.3 / 0.1 is only nearly 3.
    let quotient = double / step.double
    return quotient.isFinite && abs(quotient - quotient.rounded()) <= abs(quotient) * 4 * .ulpOfOne
  }
}
