import KnobsDocument

/// Tells from a text and its key whether it is a colour, a font or a path, and how the file spells those.
@MainActor
struct ControlHintGuess {
  private static let neighbourLimit: Int = 40
  private static let startsOfPaths: [String] = ["~/", "/", "./", "../"]

  private let place: KeyContext
  private let file: DescribedFile
  private let text: String
  private let words: KeyNameHints

  /// `text` is the value or the default; empty if there is neither.
  init(place: KeyContext, file: DescribedFile, text: String) {
    self.place = place
    self.file = file
    self.text = text
    words = KeyNameHints(of: place.path)
  }

  var controlHint: SettingDescription.ControlHint? {
    if text.utf8.contains(0x0A) || text.utf8.count > 200 { return .multiline }
    let hasExample = !text.isEmpty || place.sibling != nil
    if hasExample || words.areAboutColor || words.areAboutFont {
      if let spelling = spelling(Self.color) { return .spelledColor(spelling) }
      if let spelling = spelling(Self.font) { return .spelledFont(spelling) }
    }
    switch words.own.last {
    case "dir", "directory", "folder": return .folder
    case "path", "file", "filename": return .file
    default: return isPath ? .file : nil
    }
  }

  private var isPath: Bool {
    guard Self.startsOfPaths.contains(where: text.hasPrefix) else { return false }
    return text.count > 2 && !text.contains(" ")
  }

  /// A setting that has no text yet is spelled as those around it are.
  private func spelling<Spelling>(_ read: (String, KeyNameHints) -> Spelling?) -> Spelling? {
    guard text.isEmpty else { return read(text, words) }
    if let sibling = place.sibling?.string { return read(sibling, words) }
    guard !place.isItem, let table = place.container else { return nil }
    let keys = file.commentIndex.keys(in: table.path, with: table.value?.table?.keys ?? [])
    return keys.prefix(Self.neighbourLimit).firstNonNil { key in
      let path = table.path.appending(.key(key))
      let value = table.value?[.key(key)] ?? file.commentIndex.commentedDefault(at: path)?.value
      guard let example = value?.string, read(example, words) != nil else { return nil }
      let neighbours = KeyNameHints(of: path)
      return neighbours.areAboutFont == words.areAboutFont ? read(example, neighbours) : nil
    }
  }

  private static func color(_ text: String, under words: KeyNameHints) -> ColorNotation? {
    guard let spelling = ColorNotation(of: text) else { return nil }
    return spelling.isTelling || words.areAboutColor ? spelling : nil
  }

  private static func font(_ text: String, under words: KeyNameHints) -> FontNotation? {
    guard words.areAboutFont else { return nil }
    return FontNotation(of: text, isFamily: words.own.contains("family"))
  }
}
