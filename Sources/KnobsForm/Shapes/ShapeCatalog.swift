import KnobsDocument
import KnobsSchema

/// The shapes of one file's schema. A definition that many keys share is worked out once.
@MainActor
final class ShapeCatalog {
  let library: SchemaLibrary?
  private var shapes: [[ObjectIdentifier]: Shape] = [:]
  private let unknown: Shape = Shape(of: [])

  init(library: SchemaLibrary?) {
    self.library = library
  }

  var root: Shape { shape(of: library.map { [$0.root] } ?? []) }

  /// The shape of a key or an item of a variant, and whether any schema speaks of it.
  func shape(of step: ConfigPath.Step, in variant: Variant) -> (shape: Shape, isKnown: Bool) {
    guard !variant.facets.isEmpty else { return (unknown, false) }
    var sources = variant.facets.flatMap { facet -> [Schema] in
      guard let index = step.index else { return facet.schemas(forKey: step.key ?? "") }
      let (first, rest) = facet.items
      return index < first.count ? [first[index]] : rest.map { [$0] } ?? []
    }
    if sources.isEmpty, let key = step.key {
      let conditional = variant.conditionals.compactMap { $0.schema("properties", key) }
      guard conditional.isEmpty else { return (shape(of: conditional, asAlternatives: true), true) }
      sources = variant.facets.compactMap { $0.schema("additionalProperties") ?? $0.schema("unevaluatedProperties") }
        .filter { $0.value.table != nil }
    }
    return (shape(of: sources), !sources.isEmpty)
  }

  /// The variant of `shape` that suits a value best, if any can show it. `read` gives the value as a variant sees it.
  func variant(of shape: Shape, read: (Variant) -> ConfigValue) -> Variant? {
    let fitting = shape.variants.filter { $0.fits(read($0)) }
    guard fitting.count > 1, let library else { return fitting.first }
    let ranks = fitting.map { variant -> Int in
      let value = read(variant)
      guard variant.isContainer else { return variant.kind == .text ? 1 : 0 }
      let faults = variant.ownFacets.prefix(1).flatMap { Validator.check(value, against: $0, in: library).violations }
      let strangers = value.table?.keys.count { !variant.declaredKeys.contains($0) } ?? 0
      return 2 + 2 * faults.count + strangers + variant.tags.count { value[.key($0.key)] == nil }
    }
    return zip(fitting, ranks).min { $0.1 < $1.1 }?.0
  }

  /// The texts of an INI file as the types that the schema has in their places.
  func typed(_ value: ConfigValue, as shape: Shape) -> ConfigValue {
    guard let variant = variant(of: shape, read: { value.string.flatMap($0.reading) ?? value }) else { return value }
    let read = value.string.flatMap(variant.reading) ?? value
    if let items = read.list {
      // An item that is a list again would be wrapped without end.
      return .list(
        items.enumerated().map { index, item in
          let inner = self.shape(of: .index(index), in: variant).shape
          return inner.variants.contains { $0.kind == .list } ? item : typed(item, as: inner)
        })
    }
    return read.table.map { table in
      .table(ConfigTable(table.map { ($0.key, typed($0.value, as: self.shape(of: .key($0.key), in: variant).shape)) }))
    } ?? read
  }

  private func shape(of sources: [Schema], asAlternatives: Bool = false) -> Shape {
    guard !sources.isEmpty else { return unknown }
    let key = sources.map(ObjectIdentifier.init)
    let shape = shapes[key] ?? Shape(of: sources, asAlternatives: asAlternatives)
    shapes[key] = shape
    return shape
  }
}
