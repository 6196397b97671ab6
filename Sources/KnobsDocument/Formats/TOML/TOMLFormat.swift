extension ConfigFormat {
  package static let toml: ConfigFormat = ConfigFormat(
    name: "toml", traits: FormatTraits(hasDates: true, tellsWholeNumbersApart: true, mustBeUTF8: true),
    syntax: TOMLSyntax())
}
