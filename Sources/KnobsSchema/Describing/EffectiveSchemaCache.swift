import KnobsDescription
import KnobsDocument

/// The effective schemas of one file. A definition that many keys share is worked out once.
@MainActor
final class EffectiveSchemaCache {
  /// A key or an item of a table or a list.
  struct Member {
    let shape: EffectiveSchema

    /// Whether any schema speaks of it.
    var isKnown: Bool = true

    /// False where only a branch that does not apply speaks of it.
    var applies: Bool = true
  }

  private struct Key: Hashable {
    let schemas: [ObjectIdentifier]
    let areAlternatives: Bool
  }

  private let library: SchemaLibrary
  private var shapes: [Key: EffectiveSchema] = [:]
  private var alternatives: [ObjectIdentifier: SchemaBranch] = [:]

  /// The keys of a table are described one after another, and share what was worked out for its value.
  private var lastApplied: [ObjectIdentifier: (subject: [ConfigValue?], subschemas: [Schema])] = [:]

  init(library: SchemaLibrary) {
    self.library = library
  }

  var root: EffectiveSchema { shape(of: [library.root]) }

  /// Nil for a variant that another source made.
  func alternative(for variant: Variant) -> SchemaBranch? {
    alternatives[ObjectIdentifier(variant)]
  }

  /// `subschemas` are the schemas that hold for the table or the list: by default, those that hold under no condition.
  func member(_ step: ConfigPath.Step, of outer: SchemaBranch, under subschemas: [Schema]? = nil) -> Member {
    let subschemas = subschemas ?? outer.subschemas
    guard let key = step.key else {
      let own = subschemas.compactMap { $0.schema(forItem: step.index ?? 0) }
      return Member(shape: shape(of: own))
    }
    let own = subschemas.flatMap { $0.schemas(forKey: key) }
    if !own.isEmpty { return Member(shape: shape(of: own)) }
    if let shape = shapeInBranches(of: step, in: outer) {
      return Member(shape: shape, applies: false)
    }
    let others = subschemas.compactMap(\.otherKeys).filter { $0.value.table != nil }
    return Member(shape: shape(of: others), isKnown: !others.isEmpty)
  }

  /// What any of a table's branches allows for a key.
  func shapeInBranches(of step: ConfigPath.Step, in outer: SchemaBranch) -> EffectiveSchema? {
    guard let key = step.key else { return nil }
    let schemas = outer.branches.compactMap { $0.schema("properties", key) }
    return schemas.isEmpty ? nil : shape(of: schemas, asAlternatives: true)
  }

  /// The schemas of an alternative, and those of its branches that apply to a value.
  func subschemas(of alternative: SchemaBranch, applyingTo container: KeyContext.Container, traits: FormatTraits)
    -> [Schema]
  {
    guard !alternative.branches.isEmpty else { return alternative.subschemas }
    let id = ObjectIdentifier(alternative)
    let subject = [container.value, container.fallback?.value]
    if let last = lastApplied[id], last.subject == subject { return last.subschemas }
    var value = container.value?.nonNull ?? .emptyTable
    if traits.isTextual { value = typed(value, as: alternative) }
    let inEffect = withDefaults(value, of: alternative, inherited: container.fallback?.value)
    var subschemas = alternative.subschemas
    var index = 0
    while index < subschemas.count {
      let branches = branches(of: subschemas[index], for: value, inEffect: inEffect)
      subschemas = EffectiveSchema.closure(of: branches, after: subschemas)
      index += 1
    }
    lastApplied[id] = (subject, subschemas)
    return subschemas
  }

  /// The alternative that suits a value best, if any can show it. `read` gives the value as a variant sees it.
  func bestAlternative(of shape: EffectiveSchema, read: (Variant) -> ConfigValue) -> SchemaBranch? {
    let fitting = shape.alternatives.filter { $0.variant.fits(read($0.variant)) }
    guard fitting.count > 1 else { return fitting.first }
    let distances = fitting.map { distance(of: read($0.variant), from: $0) }
    return zip(fitting, distances).min { $0.1 < $1.1 }?.0
  }

  /// The values of a format that has only text, as the types that the schema has in their places.
  func typed(_ value: ConfigValue, as shape: EffectiveSchema) -> ConfigValue {
    let best = bestAlternative(of: shape) { $0.kind.typed(value) }
    return best.map { typed(value, as: $0) } ?? value
  }

  private func typed(_ value: ConfigValue, as alternative: SchemaBranch) -> ConfigValue {
    alternative.kind.typed(value).mappingMembers { step, inner in
      let shape = member(step, of: alternative).shape
      // An item that is a list again would be wrapped without end.
      let isNested = step.index != nil && shape.alternatives.contains { $0.kind == .list }
      return isNested ? inner : typed(inner, as: shape)
    }
  }

  /// A condition is asked about what the program sees, and for a key that is not set that is its default.
  private func withDefaults(_ value: ConfigValue, of alternative: SchemaBranch, inherited: ConfigValue?) -> ConfigValue
  {
    guard var table = value.table else { return value }
    for key in alternative.subschemas.flatMap({ $0.names("properties") }) where table[key] == nil {
      let own = member(.key(key), of: alternative).shape.defaultValue
      table[key] = (inherited?[.key(key)] ?? own)?.nonNull
    }
    return .table(table)
  }

  private func branches(of schema: Schema, for value: ConfigValue, inEffect: ConfigValue) -> [Schema] {
    schema.rules.compactMap { rule in
      switch rule {
      case .condition(let condition, let then, let otherwise):
        let report = SchemaValidator.check(inEffect, against: condition, in: library)
        return report.violations.isEmpty ? then : otherwise
      case .dependent(let key, let branch):
        return value[.key(key)] == nil ? nil : branch
      default:
        return nil
      }
    }
  }

  /// How badly an alternative that can show a value suits it. Text can show anything, so other kinds come first.
  private func distance(of value: ConfigValue, from alternative: SchemaBranch) -> Int {
    guard alternative.kind.isContainer else { return alternative.kind == .text ? 1 : 0 }
    let violations = alternative.ownFacets.prefix(1).flatMap { schema in
      SchemaValidator.check(value, against: schema, in: library).violations
    }
    let unknownKeys = (value.table?.keys ?? []).count { !alternative.declaredKeys.contains($0) }
    let missingTags = alternative.variant.details.tags.count { value[.key($0.key)] == nil }
    return 2 + 2 * violations.count + unknownKeys + missingTags
  }

  private func shape(of schemas: [Schema], asAlternatives: Bool = false) -> EffectiveSchema {
    let key = Key(schemas: schemas.map(ObjectIdentifier.init), areAlternatives: asAlternatives)
    if let known = shapes[key] { return known }
    let shape = EffectiveSchema(of: schemas, asAlternatives: asAlternatives)
    shapes[key] = shape
    for alternative in shape.alternatives {
      alternatives[ObjectIdentifier(alternative.variant)] = alternative
    }
    return shape
  }
}

extension Schema {
  fileprivate func schema(forItem index: Int) -> Schema? {
    let (first, rest) = items
    return index < first.count ? first[index] : rest
  }
}
