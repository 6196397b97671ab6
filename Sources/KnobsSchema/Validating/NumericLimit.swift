import KnobsDocument

/// A limit on a number.
package struct NumericLimit: Hashable, Sendable {
  let limit: ConfigNumber
  let isLower: Bool
  let isExclusive: Bool

  /// Draft 4 makes `minimum` exclusive with `exclusiveMinimum: true`.
  init?(_ keyword: String, of schema: Schema) {
    guard let limit = schema[keyword]?.number else { return nil }
    self.limit = limit
    isLower = keyword == "minimum" || keyword == "exclusiveMinimum"
    let exclusive = isLower ? "exclusiveMinimum" : "exclusiveMaximum"
    isExclusive = keyword == exclusive || schema[exclusive]?.bool == true
  }

  func admits(_ number: ConfigNumber) -> Bool {
    if let whole = number.exactly(Int128.self), let limit = limit.exactly(Int128.self) {
      return admits(whole, limit: limit)
    }
    return admits(number.double, limit: limit.double)
  }

  private func admits<Number: Comparable>(_ number: Number, limit: Number) -> Bool {
    if number == limit { return !isExclusive }
    return isLower ? number > limit : number < limit
  }

  /// The whole number nearest to the limit that it admits.
  var wholeLimit: Int128? {
    guard let whole = limit.exactly(Int128.self) else {
      return Int128(exactly: limit.double.rounded(isLower ? .up : .down))
    }
    guard isExclusive, whole != .min, whole != .max else { return whole }
    return isLower ? whole + 1 : whole - 1
  }
}
