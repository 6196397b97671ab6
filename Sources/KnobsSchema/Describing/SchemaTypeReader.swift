import KnobsDescription
import KnobsDocument

/// Works out the kinds of value that schemas which all hold together allow.
struct SchemaTypeReader {
  private(set) var alternatives: [SchemaBranch] = []
  private(set) var allowsNull: Bool = false
  private let subschemas: [Schema]

  init(subschemas: [Schema], ownFrom: Int) {
    self.subschemas = subschemas
    var kinds: [ValueKind] = []
    if let values = fixedValues {
      allowsNull = values.contains(.null)
      let choices = Self.choices(values, title: subschemas.dropFirst(ownFrom).firstNonNil(\.title))
      if !choices.isEmpty { kinds = [.choosing(choices)] }
    } else {
      let types = declaredTypes ?? impliedTypes
      allowsNull = types.contains(.null)
      kinds = types.compactMap(kind)
    }
    alternatives = kinds.map { SchemaBranch($0, subschemas: subschemas, ownFrom: ownFrom) }
  }

  var allowsAnything: Bool { alternatives.isEmpty && !allowsNull }

  private static func choices(_ values: [ConfigValue], title: String?) -> [Choice] {
    let present = values.filter { $0 != .null }
    if values.count == 1, let title, title.count <= 40 {
      return present.map { Choice($0, title: title) }
    }
    let isReadable = areReadable(values)
    return present.map { Choice($0, isReadable: isReadable) }
  }

  /// Where choices differ only in their spelling, or not all of them are words, the spelling is what matters.
  private static func areReadable(_ values: [ConfigValue]) -> Bool {
    let texts = values.compactMap(\.string)
    let areWords = texts.allSatisfy { text in
      text.count > 2 && text.allSatisfy { $0.isLowercase || "_-".contains($0) }
    }
    guard areWords, values.allSatisfy({ $0.bool == nil }) else { return false }
    return Set(texts.map(TitleFormatter.readable)).count == texts.count
  }

  private var fixedValues: [ConfigValue]? {
    let lists = subschemas.compactMap(\.fixedValues)
    let types = declaredTypes
    return lists.first?.filter { value in
      guard types?.contains(where: { $0.includes(value) }) ?? true else { return false }
      return lists.dropFirst().allSatisfy { $0.contains(where: value.isSameInJSON) }
    }
  }

  private var declaredTypes: [JSONType]? {
    let lists = subschemas.compactMap(\.types)
    guard let first = lists.first else { return nil }
    return lists.dropFirst().reduce(first) { types, others in
      types.compactMap { Self.narrowing($0, to: others) }
    }
  }

  /// What is left of a type where only `others` are allowed.
  private static func narrowing(_ type: JSONType, to others: [JSONType]) -> JSONType? {
    switch type {
    case _ where others.contains(type): type
    case .number where others.contains(.integer): .integer
    case .integer where others.contains(.number): .integer
    default: nil
    }
  }

  /// Many schemas leave `type` out where their other keywords make it plain.
  private var impliedTypes: [JSONType] {
    let own = Self.types(impliedBy: subschemas)
    guard own.isEmpty else { return own }
    // A table may have all its keys under conditions.
    let branches = EffectiveSchema.closure(of: subschemas.flatMap(\.branches))
    return Self.types(impliedBy: branches).filter { $0 == .object }
  }

  private static func types(impliedBy schemas: [Schema]) -> [JSONType] {
    [.object, .array, .string, .number].filter { type in
      schemas.contains { $0.hasAny(of: type.keywords) }
    }
  }

  private func kind(for type: JSONType) -> ValueKind? {
    switch type {
    case .null: nil
    case .boolean: .toggle
    case .string: .text
    case .array: .list
    case .object: .table
    case .integer: .integer(range(within: .min ... .max, limit: \.wholeLimit))
    case .number: .decimal(range(within: -.infinity ... .infinity, limit: Self.finiteLimit))
    }
  }

  private static func finiteLimit(of bound: NumericLimit) -> Double? {
    bound.limit.double.isFinite ? bound.limit.double : nil
  }

  private func range<Number>(within whole: ClosedRange<Number>, limit: (NumericLimit) -> Number?) -> ClosedRange<Number>
  {
    let bounds = subschemas.flatMap(\.bounds)
    let lower = bounds.filter(\.isLower).compactMap(limit).max() ?? whole.lowerBound
    let upper = bounds.filter { !$0.isLower }.compactMap(limit).min() ?? whole.upperBound
    return lower...max(lower, upper)
  }
}
