import KnobsDocument
import KnobsSchema

/// What some schemas say about one place in a file, reduced to what a form needs.
@MainActor
final class Shape {
  private static let alternativeLimit: Int = 256

  /// The kinds of value that may stand here. Empty where nothing is known.
  private(set) var variants: [Variant] = []
  private(set) var isNullable: Bool = false
  private(set) var isForbidden: Bool = false
  private(set) var isSecret: Bool = false

  private let sources: [Schema]
  private var described: [Schema]

  /// All of `sources` hold, or with `asAlternatives` any one of them.
  init(of sources: [Schema], asAlternatives: Bool = false) {
    self.sources = sources
    // These hold whichever alternative is taken, nearest first.
    let common = asAlternatives ? [] : Self.closure(of: sources)
    described = common
    var budget = Self.alternativeLimit
    let alternatives = (asAlternatives ? sources.map { Self.closure(of: [$0]) } : [common])
      .flatMap { Self.alternatives(of: $0, from: 0, budget: &budget) }
      .filter { !$0.contains { $0.value == .bool(false) } }
    isForbidden = alternatives.isEmpty && !sources.isEmpty
    isSecret = alternatives.joined().contains { $0["format"]?.string == "password" || $0["writeOnly"]?.bool == true }
    var (isOpen, found): (Bool, [Variant]) = (false, [])
    for facets in alternatives {
      let reading = VariantReader(facets: facets, ownFrom: common.count)
      isNullable = isNullable || reading.allowsNull
      isOpen = isOpen || (reading.variants.isEmpty && !reading.allowsNull)
      found += reading.variants
    }
    var seen: Set<ConfigValue> = []
    let choices = found.flatMap { $0.choices ?? [] }.filter { seen.insert($0.value).inserted }
    let first = found.first { $0.choices != nil }
    for variant in found where variant.choices == nil || variant === first {
      add(variant === first ? variant.changed(to: .choosing(choices)) : variant)
    }
    if isOpen { variants = [] }
    if variants.count == 1 { described = variants[0].facets }
  }

  /// A title that is short, and not that of a definition which many keys share.
  var title: String? {
    sources.firstResult { $0["title"]?.string }.flatMap { $0.count <= 40 && !$0.hasSuffix(".") ? $0 : nil }
  }

  var description: String? {
    described.firstResult { ($0["description"] ?? $0["markdownDescription"])?.string }
      ?? (title == nil ? sources.firstResult { $0["title"]?.string } : nil)
  }

  private(set) lazy var defaultValue: ConfigValue? =
    described.firstResult { $0["default"] } ?? variants.firstResult { $0.facets.firstResult { $0["default"] } }

  private(set) lazy var isDeprecated: Bool = described.contains { schema in
    let opening = schema["description"]?.string?.prefix(16).drop { !$0.isLetter }.lowercased()
    return schema["deprecated"]?.bool == true || schema["deprecationMessage"] != nil
      || opening?.hasPrefix("deprecated") == true
  }

  /// Alternatives that one control can serve become one.
  private func add(_ new: Variant) {
    for (index, known) in variants.enumerated() {
      guard let joined = known.joined(with: new) else { continue }
      variants[index] = joined
      return
    }
    variants.append(new)
  }

  /// The schemas, and all that they bring in through `$ref` and `allOf`.
  static func closure(of schemas: [Schema], after known: [Schema] = []) -> [Schema] {
    var (all, waiting) = (known, Array(schemas.reversed()))
    while let schema = waiting.popLast(), all.count < alternativeLimit {
      guard !all.contains(where: { $0 === schema }) else { continue }
      all.append(schema)
      if !schema.isOnlyReference { waiting += schema.schemas("allOf").reversed() }
      if let target = schema.target { waiting.append(target) }
    }
    return all
  }

  private static func alternatives(of facets: [Schema], from start: Int, budget: inout Int) -> [[Schema]] {
    for index in facets.indices.dropFirst(start) where facets.count < alternativeLimit {
      let branches = facets[index].alternatives
      guard !branches.isEmpty, budget > 0 else { continue }
      budget -= branches.count
      return branches.flatMap { alternatives(of: closure(of: [$0], after: facets), from: index + 1, budget: &budget) }
    }
    return [facets]
  }
}

extension Schema {
  /// The branches of a union, unless they only tell which keys are required.
  fileprivate var alternatives: [Schema] {
    let branches = schemas("oneOf") + schemas("anyOf")
    let telling = ["type", "enum", "const", "properties", "items", "$ref", "oneOf", "anyOf", "allOf"]
    return branches.contains { branch in telling.contains { branch[$0] != nil } } ? branches : []
  }
}
