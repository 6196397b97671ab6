extension ConfigFormat {
  package static let json: ConfigFormat = ConfigFormat(
    name: "json",
    traits: FormatTraits(hasNull: true),
    syntax: JSONSyntax(),
    confidence: { looksLikeJSON($0) ? .certain : nil })
}

private func looksLikeJSON(_ sample: FormatSample) -> Bool {
  switch sample.activeLines.first?.first {
  case "{": true
  case "/": sample.startsWithJSONComment
  case "[": !sample.startsWithHeader || sample.parses(as: JSONSyntax())
  default: false
  }
}

extension FormatSample {
  /// Whether comments are followed by a bracket, or by nothing.
  fileprivate var startsWithJSONComment: Bool {
    var offset = text.skippingSpace(from: 0)
    while text.mark(among: ["//", "/*"], at: offset) != nil {
      offset = text.skippingSpace(from: text.endOfComment(at: offset, marks: ["//", "/*"]) ?? text.count)
    }
    return text[offset]?.isOne(of: "{[") != false
  }
}
