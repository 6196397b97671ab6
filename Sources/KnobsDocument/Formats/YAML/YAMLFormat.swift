extension ConfigFormat {
  package static let yaml: ConfigFormat = yaml(showingTags: true)

  /// A tag that is shown is the start of its scalar's text, as in `!secret host`.
  package static func yaml(showingTags: Bool) -> ConfigFormat {
    ConfigFormat(
      name: "yaml", traits: FormatTraits(hasNull: true, hasBareSwitchWords: true, hasBlockStyle: true),
      syntax: YAMLSyntax(showsTags: showingTags))
  }
}
