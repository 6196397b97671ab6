extension ConfigFormat {
  package static let toml: ConfigFormat = ConfigFormat(
    name: "toml",
    traits: FormatTraits(hasDates: true, tellsWholeNumbersApart: true, mustBeUTF8: true),
    syntax: TOMLSyntax(),
    confidence: { sample in
      // Many INI files happen to be valid TOML. One that quotes its text or has lists is taken to mean it.
      guard sample.looksLikeINI, sample.activeLines.contains(where: hasTypedValue) else { return nil }
      return sample.parses(as: TOMLSyntax()) ? .possible : nil
    })
}

private func hasTypedValue(_ line: ArraySlice<UInt8>) -> Bool {
  let value = line.drop { $0 != "=" }.dropFirst().drop(while: \.isBlank)
  return value.first?.isOne(of: "\"'[{") == true
}
