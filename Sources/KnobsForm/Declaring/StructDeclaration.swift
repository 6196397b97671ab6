import KnobsDocument

/// What an app has declared of its config, by its types and its rows, whatever its files hold.
@MainActor
package struct StructDeclaration<Config: Codable & Equatable> {
  let reader: StructReader<Config>
  let traits: FormatTraits

  /// What the rows want to be given the store for.
  package var attachments: [@MainActor (any EditTarget) -> Void] { reader.declaredKeys.attachments }

  /// What the app's author has to mend.
  package var errors: [FormDeclarationError] {
    let lists = reader.declaredKeys.templates.keys.filter { traits.isTextual && $0.lastIndex != nil }
    let mayLack = (try? EncodedValue(reader.defaults))?.hasVariableParts != false
    let types = mayLack ? TypeShape.typesWithoutDefaults(in: Config.self, decoding: reader.appDecoding) : []
    return reader.declaredKeys.formErrors + lists.map { .itemsInTextualFormat($0.parent) }
      + types.map { .needsDefaults(type: $0) }
  }

  package var jsonSchema: ConfigValue {
    let shape = TypeShape(of: Config.self, decoding: reader.appDecoding)
    let versions = FileUpgrade.versions(in: reader.appDecoding.defaults, declaredKeys: reader.declaredKeys)
    return SchemaWriter(declaredKeys: reader.declaredKeys, hasNull: traits.hasNull).document(
      for: shape, startingAs: versions)
  }
}
