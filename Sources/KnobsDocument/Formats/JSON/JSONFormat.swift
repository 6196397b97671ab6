extension ConfigFormat {
  package static let json: ConfigFormat = ConfigFormat(
    name: "json", traits: FormatTraits(hasNull: true), syntax: JSONSyntax())
}

extension FormatSample {
  var looksLikeJSON: Bool {
    switch activeLines.first?.first {
    case "{": !text.has("{{", at: text.skippingSpace(from: 0))
    case "/": startsWithJSONComment
    case "[": !startsWithHeader || parses(as: JSONSyntax())
    default: false
    }
  }

  /// Whether comments are followed by a bracket, or by nothing.
  private var startsWithJSONComment: Bool {
    var offset = text.skippingSpace(from: 0)
    while text.mark(among: ["//", "/*"], at: offset) != nil {
      offset = text.skippingSpace(from: text.endOfComment(at: offset, marks: ["//", "/*"]) ?? text.count)
    }
    return text[offset]?.isOne(of: "{[") != false
  }
}
