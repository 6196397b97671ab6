import KnobsDescription
import KnobsDocument

/// Describes a file's settings by its JSON Schema.
@MainActor
package final class SchemaSource: DescriptionSource {
  private let library: SchemaLibrary
  private let shapes: ShapeCatalog

  package init(_ library: SchemaLibrary) {
    self.library = library
    shapes = ShapeCatalog(library: library)
  }

  package var isBinding: Bool { true }

  package func description(of place: Place, in file: DescribedFile, after known: Description) -> Description {
    guard let container = place.container, let step = place.path.steps.last else {
      return describe(place, as: shapes.root, in: file, default: shapes.root.defaultValue)
    }
    guard let outer = shapes.alternative(for: container.variant) else { return Description() }
    let facets = shapes.facets(of: outer, applyingTo: container, traits: file.traits)
    let member = shapes.member(step, of: outer, under: facets)
    let hasDefault = member.applies && !place.isItem
    let fallback = known.fallback?.value ?? (hasDefault ? member.shape.defaultValue : nil)
    var description = describe(place, as: member.shape, in: file, default: fallback)
    if let key = step.key {
      description.standing = outer.standing(of: key, isKnown: member.isKnown)
      description.title = member.shape.title(for: key)
    }
    return description
  }

  package func description(ofTable table: Place.Container, in file: DescribedFile) -> TableDescription {
    var description = TableDescription()
    guard let alternative = shapes.alternative(for: table.variant) else { return description }
    let facets = shapes.facets(of: alternative, applyingTo: table, traits: file.traits)
    description.named = facets.flatMap { $0.names("properties") }
    description.required = facets.flatMap(\.requiredKeys)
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

  package func findings(in values: ConfigValue, traits: FormatTraits, focus: ConfigPath?) -> Findings {
    let typed = traits.isTextual ? shapes.typed(values, as: shapes.root) : values
    let report = Validator.check(typed, in: library, focus: focus)
    // Editors ask for this key, and few schemas think of it.
    let pointer = Violation(at: ConfigPath([.key("$schema")]), .unknownKey)
    return Findings(
      problems: report.violations.filter { $0 != pointer }.map(\.problem),
      doubts: report.gaps.withoutRepeats(by: \.advice).map(\.problem))
  }

  private func describe(_ place: Place, as shape: Shape, in file: DescribedFile, default fallback: ConfigValue?)
    -> Description
  {
    var description = Description()
    if !place.isItem { description.help = Description.Help(wrapped: shape.help) }
    description.fallback = fallback.map { Description.Default($0, authority: .binding) }
    description.variants = shape.alternatives.map(\.variant)
    description.likeliest = likeliest(of: shape, at: place, in: file, default: fallback)?.variant
    description.look = shape.look
    description.isNullable = shape.isNullable
    description.isDeprecated = shape.isDeprecated
    description.isForbidden = shape.isForbidden
    return description
  }

  private func likeliest(of shape: Shape, at place: Place, in file: DescribedFile, default fallback: ConfigValue?)
    -> Alternative?
  {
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
