import KnobsDescription
import KnobsDocument

/// Describes a file's settings by its JSON Schema.
@MainActor
package final class SchemaDescriptionSource: DescriptionSource {
  private let library: SchemaLibrary
  private let shapes: EffectiveSchemaCache

  package init(_ library: SchemaLibrary) {
    self.library = library
    shapes = EffectiveSchemaCache(library: library)
  }

  package var isEnforced: Bool { true }

  package func description(of place: KeyContext, in file: DescribedFile, after known: SettingDescription)
    -> SettingDescription
  {
    guard let container = place.container, let step = place.path.steps.last else {
      return describe(place, as: shapes.root, in: file, default: shapes.root.defaultValue)
    }
    guard let outer = shapes.alternative(for: container.variant) else { return SettingDescription() }
    let subschemas = shapes.subschemas(of: outer, applyingTo: container, traits: file.traits)
    let member = shapes.member(step, of: outer, under: subschemas)
    let hasDefault = member.applies && !place.isItem
    let fallback = known.fallback?.value ?? (hasDefault ? member.shape.defaultValue : nil)
    var description = describe(place, as: member.shape, in: file, default: fallback)
    if let key = step.key {
      description.keyStatus = outer.keyStatus(of: key, isKnown: member.isKnown)
      description.title = member.shape.title(for: key)
    }
    return description
  }

  package func description(ofTable table: KeyContext.Container, in file: DescribedFile) -> TableDescription {
    var description = TableDescription()
    guard let alternative = shapes.alternative(for: table.variant) else { return description }
    let subschemas = shapes.subschemas(of: alternative, applyingTo: table, traits: file.traits)
    description.named = subschemas.flatMap { $0.names("properties") }
    description.required = subschemas.flatMap(\.requiredKeys)
    description.takesNewKeys = alternative.takesNewKeys
    return description
  }

  /// A secret stays one whichever alternative or branch applies.
  package func isSecret(_ path: ConfigPath) -> Bool {
    var found = [shapes.root]
    for step in path.steps {
      let containers = found.flatMap(\.alternatives).filter(\.kind.isContainer).prefix(8)
      found = containers.flatMap { outer in
        [shapes.member(step, of: outer).shape, shapes.shapeInBranches(of: step, in: outer)]
          .compactMap { $0 }
      }
    }
    return found.contains(where: \.isSecret)
  }

  package func validate(_ values: ConfigValue, traits: FormatTraits, focus: ConfigPath?) -> ValidationResult {
    let typed = traits.isTextual ? shapes.typed(values, as: shapes.root) : values
    let report = SchemaValidator.check(typed, in: library, focus: focus)
    // Editors ask for this key, and few schemas think of it.
    let pointer = SchemaViolation(at: ConfigPath([.key("$schema")]), .unknownKey)
    return ValidationResult(
      problems: report.violations.filter { $0 != pointer }.map(\.problem),
      warnings: report.unchecked.uniqued(by: \.error).map(\.problem))
  }

  private func describe(
    _ place: KeyContext, as shape: EffectiveSchema, in file: DescribedFile, default fallback: ConfigValue?
  ) -> SettingDescription {
    var description = SettingDescription()
    if !place.isItem { description.help = SettingDescription.Help(wrapped: shape.help) }
    description.fallback = fallback.map { SettingDescription.Default($0, authority: .enforced) }
    description.variants = shape.alternatives.map(\.variant)
    description.likeliest = likeliest(of: shape, at: place, in: file, default: fallback)?.variant
    description.controlHint = shape.controlHint
    description.isNullable = shape.isNullable
    description.isDeprecated = shape.isDeprecated
    description.isForbidden = shape.isForbidden
    return description
  }

  private func likeliest(
    of shape: EffectiveSchema, at place: KeyContext, in file: DescribedFile, default fallback: ConfigValue?
  ) -> SchemaBranch? {
    let alternatives = shape.alternatives
    guard alternatives.count > 1 else { return alternatives.first }
    for case let example? in [place.value, fallback?.nonNull] {
      let best = shapes.bestAlternative(of: shape) { variant in
        file.reading(of: example, at: place.path, as: variant)
      }
      if let best { return best }
    }
    let isTable = place.value?.table != nil
    return alternatives.first { ($0.kind == .table) == isTable } ?? alternatives.first
  }
}
