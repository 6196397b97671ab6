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
  case "{": true
  case "/": sample.startsWithJSONComment
  case "[": !sample.startsWithHeader || sample.parses(as: JSONSyntax())
  default: false
  }
}

extension TextSample {
  /// Whether comments are followed by a bracket, or by nothing.
  fileprivate var startsWithJSONComment: Bool {
    var offset = text.skippingSpace(from: 0)
    while let mark = text.mark(among: ["//", "/*"], at: offset) {
      let close = mark == "//" ? text.lineEnd(at: offset) : text.find("*/", from: offset + 2).map { $0 + 2 }
      offset = text.skippingSpace(from: close ?? text.count)
    }
    return text[offset]?.isOne(of: "{[") != false
  }
}
