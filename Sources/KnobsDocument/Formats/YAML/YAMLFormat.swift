extension ConfigFormat {
  package static let yaml: ConfigFormat = ConfigFormat(
    name: "yaml",
    traits: FormatTraits(hasNull: true, hasBareSwitchWords: true, hasBlockStyle: true, allowsMarkAfterComments: true),
    syntax: YAMLSyntax(),
    signs: FormatSigns(
      names: ["clang-format", "clang-tidy"], endings: ["yaml", "yml"],
      content: { looksLikeYAML($0) ? .likely : nil }))
}

extension TextSample {
  /// Such a file only looks like YAML, as Unbound's does. Its reader takes each of the lines.
  var repeatsYAMLKeys: Bool { (try? YAMLSyntax().parse(text))?.warnings.isEmpty == false }
}

private func looksLikeYAML(_ sample: TextSample) -> Bool {
  let mappings = sample.count(.mapping)
  guard !sample.hasHeaders, mappings > sample.assignments else { return false }
  return mappings >= sample.count(.words) || sample.parses(as: YAMLSyntax())
}
