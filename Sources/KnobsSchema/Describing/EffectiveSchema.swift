import KnobsDescription
import KnobsDocument

/// What some schemas say about one place in a file.
final class EffectiveSchema {
  private static let facetLimit: Int = 256

  /// The kinds of value that may stand here. Empty where any may.
  private(set) var alternatives: [SchemaBranch] = []
  let isNullable: Bool
  let isForbidden: Bool
  let isSecret: Bool

  private let schemas: [Schema]

  /// The schemas that speak of the place as a whole, nearest first.
  private var described: [Schema]

  /// All of `schemas` hold, or with `asAlternatives` any one of them.
  init(of schemas: [Schema], asAlternatives: Bool) {
    self.schemas = schemas
    let common = asAlternatives ? [] : Self.closure(of: schemas)
    let starts = asAlternatives ? schemas.map { Self.closure(of: [$0]) } : [common]
    var budget = Self.facetLimit
    let ways = starts.flatMap { Self.expand($0, from: 0, budget: &budget) }
      .filter { !$0.contains(where: \.isFalse) }
    let readings = ways.map { SchemaTypeReader(subschemas: $0, ownFrom: common.count) }
    described = common
    isForbidden = ways.isEmpty
    isSecret = ways.joined().contains(where: \.isSecret)
    isNullable = readings.contains(where: \.allowsNull)
    guard !readings.contains(where: \.allowsAnything) else { return }
    for alternative in Self.poolingChoices(readings.flatMap(\.alternatives)) { add(alternative) }
    if alternatives.count == 1 { described = alternatives[0].subschemas }
  }

  /// A title that is the key again, or the name of a type, reads no better than the key.
  func title(for key: String) -> String? {
    guard let title = shortTitle else { return nil }
    if title.contains(" ") { return title }
    return title != key && title.dropFirst().allSatisfy(\.isLowercase) ? title : nil
  }

  private(set) lazy var help: String? = described.firstNonNil(\.help) ?? (shortTitle == nil ? ownTitle : nil)

  private(set) lazy var defaultValue: ConfigValue? =
    (described + alternatives.flatMap(\.subschemas)).firstNonNil { $0["default"] }

  private(set) lazy var isDeprecated: Bool = described.contains(where: \.isDeprecated)

  var controlHint: SettingDescription.ControlHint? {
    let text = alternatives.first { $0.kind == .text }
    guard let format = text?.subschemas.firstNonNil(\.format) else { return nil }
    if format.hasPrefix("color") { return .color }
    if format.hasPrefix("dir") { return .folder }
    return format.hasSuffix("path") ? .file : nil
  }

  /// Not that of a definition which many keys share.
  private var ownTitle: String? { schemas.firstNonNil(\.title) }

  private var shortTitle: String? {
    ownTitle.flatMap { $0.count <= 40 && !$0.hasSuffix(".") ? $0 : nil }
  }

  /// The alternatives, with all that have only a few values as one list of choices in the place of the first.
  private static func poolingChoices(_ found: [SchemaBranch]) -> [SchemaBranch] {
    let choices = found.flatMap(\.choices).uniqued(by: \.value)
    let first = found.first { !$0.choices.isEmpty }
    return found.compactMap { alternative in
      if alternative === first { return alternative.changed(to: .choosing(choices)) }
      return alternative.choices.isEmpty ? alternative : nil
    }
  }

  /// Alternatives that one control can serve become one.
  private func add(_ new: SchemaBranch) {
    for (index, known) in alternatives.enumerated() {
      guard let joined = known.joined(with: new) else { continue }
      alternatives[index] = joined
      return
    }
    alternatives.append(new)
  }

  /// The schemas, and all that they bring in through `$ref` and `allOf`.
  static func closure(of schemas: [Schema], after known: [Schema] = []) -> [Schema] {
    var all = known
    var waiting = Array(schemas.reversed())
    while let schema = waiting.popLast(), all.count < facetLimit {
      guard !all.contains(where: { $0 === schema }) else { continue }
      all.append(schema)
      if !schema.isOnlyReference { waiting += schema.schemas("allOf").reversed() }
      if let target = schema.target { waiting.append(target) }
    }
    return all
  }

  /// Each way through the unions among `subschemas`, as the schemas that then hold together.
  private static func expand(_ subschemas: [Schema], from start: Int, budget: inout Int) -> [[Schema]] {
    for index in subschemas.indices.dropFirst(start) where subschemas.count < facetLimit {
      let members = subschemas[index].unionMembers
      guard !members.isEmpty, budget > 0 else { continue }
      budget -= members.count
      return members.flatMap { member in
        expand(closure(of: [member], after: subschemas), from: index + 1, budget: &budget)
      }
    }
    return [subschemas]
  }
}

extension Schema {
  /// The members of its union, unless they only tell which keys are required.
  fileprivate var unionMembers: [Schema] {
    let members = schemas("oneOf") + schemas("anyOf")
    let telling = [
      "type", "enum", "const", "properties", "items", "$ref", "oneOf", "anyOf", "allOf",
    ]
    return members.contains { $0.hasAny(of: telling) } ? members : []
  }
}
