import KnobsDocument
import KnobsSchema

/// Works out the kinds of value that schemas which all hold together allow.
@MainActor
struct VariantReader {
  private(set) var variants: [Variant] = []
  private(set) var allowsNull: Bool = false
  private let facets: [Schema]

  init(facets: [Schema], ownFrom: Int) {
    self.facets = facets
    var kinds: [Variant.Kind] = []
    if let values = fixedValues {
      allowsNull = values.contains(.null)
      let title = values.count == 1 ? facets.dropFirst(ownFrom).firstResult { $0["title"]?.string } : nil
      // Where choices differ only in their spelling, or not all of them are words, the spelling is what matters.
      let texts = values.compactMap(\.string)
      let isReadable =
        texts.allSatisfy { $0.count > 2 && $0.allSatisfy { $0.isLowercase || $0 == "_" || $0 == "-" } }
        && Set(texts.map(Title.readable)).count == texts.count && values.allSatisfy { $0.bool == nil }
      let choices = values.filter { $0 != .null }.map { value in
        title.flatMap { $0.count <= 40 ? Control.Choice(value, title: $0) : nil }
          ?? Control.Choice(value, isReadable: isReadable)
      }
      if !choices.isEmpty { kinds = [.choosing(choices)] }
    } else {
      let types = declaredTypes ?? impliedTypes
      allowsNull = types.contains(.null)
      kinds = types.compactMap(kind)
    }
    variants = kinds.map { Variant($0, facets: facets, ownFrom: ownFrom) }
  }

  private var fixedValues: [ConfigValue]? {
    let lists = facets.compactMap { $0["const"].map { [$0] } ?? $0["enum"]?.list }
    return lists.first?.filter { value in
      lists.dropFirst().allSatisfy { $0.contains(where: value.isSameInJSON) }
        && declaredTypes?.contains { $0.includes(value) } != false
    }
  }

  private var declaredTypes: [JSONType]? {
    let lists = facets.compactMap(\.types)
    return lists.dropFirst().reduce(lists.first) { types, next in
      types?.compactMap { type in
        let isWhole = (type == .number && next.contains(.integer)) || (type == .integer && next.contains(.number))
        return next.contains(type) ? type : isWhole ? .integer : nil
      }
    }
  }

  /// Many schemas leave `type` out where their other keywords make it plain.
  private var impliedTypes: [JSONType] {
    let signs: [(JSONType, [String])] = [
      (.object, ["properties", "patternProperties", "additionalProperties"]), (.array, ["items", "prefixItems"]),
      (.string, ["pattern", "minLength", "maxLength"]), (.number, ["minimum", "maximum"]),
    ]
    return signs.filter { _, keywords in facets.contains { facet in keywords.contains { facet[$0] != nil } } }.map(\.0)
  }

  private func kind(for type: JSONType) -> Variant.Kind? {
    switch type {
    case .null: nil
    case .boolean: .toggle
    case .string: .text
    case .array: .list
    case .object: .table
    case .integer:
      .integer(
        range(from: Int128.min, to: .max) { bound in
          let whole = bound.limit.exactly(Int128.self)
          guard let whole, bound.isExclusive, whole != .min, whole != .max else {
            return whole ?? Int128(exactly: bound.limit.double.rounded(bound.isLower ? .up : .down))
          }
          return bound.isLower ? whole + 1 : whole - 1
        })
    case .number:
      .decimal(range(from: -Double.infinity, to: .infinity) { $0.limit.double.isFinite ? $0.limit.double : nil })
    }
  }

  private func range<Number: Comparable>(from least: Number, to most: Number, limit: (Bound) -> Number?) -> ClosedRange<
    Number
  > {
    let bounds = facets.flatMap(\.bounds)
    let lower = bounds.filter(\.isLower).compactMap(limit).max() ?? least
    return lower...max(lower, bounds.filter { !$0.isLower }.compactMap(limit).min() ?? most)
  }
}
