import KnobsDocument

/// What the words in a key, and in the keys around it, say that its value is.
struct KeyNameHints {
  private static let colorWords: [String] = ["bg", "fg", "palette"]
  private static let faceWords: Set<String> = ["font", "bold", "italic", "normal", "regular", "family", "face", "name"]

  /// Those of each key, in lower case.
  private let words: [[String]]

  init(of path: ConfigPath) {
    words = path.keys.map(\.lowercaseWordsOfKey)
  }

  /// Those of the last key.
  var own: [String] { words.last ?? [] }

  var areAboutColor: Bool {
    words.joined().contains { $0.hasPrefix("colo") || $0.hasSuffix("ground") || Self.colorWords.contains($0) }
  }

  /// `font`, `gtk-font-name`, `font-bold` and `font.normal.family` name one; `font_size` and `font.style` do not.
  var areAboutFont: Bool {
    for word in words.suffix(3).joined().reversed() {
      if word == "font" || word == "fonts" { return true }
      guard Self.faceWords.contains(word) else { return false }
    }
    return false
  }
}
