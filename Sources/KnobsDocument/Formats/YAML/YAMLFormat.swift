extension ConfigFormat {
  package static let yaml: ConfigFormat = ConfigFormat(
    name: "yaml",
    traits: FormatTraits(hasNull: true, hasBareSwitchWords: true, hasBlockStyle: true),
    syntax: YAMLSyntax(),
    confidence: { looksLikeYAML($0) ? .likely : nil })
}

extension FormatSample {
  /// Unbound's file repeats its keys, each of which counts. X resources have `!` for comments and `*` in their keys.
  var onlyLooksLikeYAML: Bool {
    guard let root = try? YAMLSyntax().parse(text) else { return hasLine(startingWithAnyOf: "!", "*") }
    return !root.warnings.isEmpty
  }
}

private func looksLikeYAML(_ sample: FormatSample) -> Bool {
  let mappings = sample.count(.mapping)
  guard !sample.hasHeaders, mappings > sample.assignments else { return false }
  return mappings >= sample.count(.words) || sample.parses(as: YAMLSyntax())
}
