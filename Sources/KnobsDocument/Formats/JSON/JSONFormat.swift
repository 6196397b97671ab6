extension ConfigFormat {
  package static let json: ConfigFormat = ConfigFormat(
    name: "json",
    traits: FormatTraits(hasNull: true),
    syntax: JSONSyntax(),
    signs: FormatSigns(
      endings: ["json", "jsonc"],
      content: { looksLikeJSON($0) ? .certain : nil }))
}

private func looksLikeJSON(_ sample: TextSample) -> Bool {
  switch sample.activeLines.first?.first {
  case "{", "/": true
  case "[": !sample.startsWithHeader || sample.parses(as: JSONSyntax())
  default: false
  }
}
