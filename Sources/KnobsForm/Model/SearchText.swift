import Glibc
import KnobsDocument

/// Text in lower case, searched by its bytes: comparing characters is much slower.
package struct SearchText {
  /// What a word is worth by where it is found.
  enum Weight {
    static let keyword: Int = 1300
    static let wordOfTitle: Int = 1200
    static let wordOfPhrase: Int = 1000
    static let startInTitle: Int = 800
    static let key: Int = 600
    static let place: Int = 400
    static let startOfHelp: Int = 300
    static let elsewhere: Int = 100
  }

  /// The first sentence of a help says what the setting is for.
  private static let leadLength: Int = 120

  /// The words of each, in lower case.
  private var keywords: [[Substring]] = []
  private(set) var isFromManual: Bool = false
  /// Of two settings that have the words alike, that with the shorter title is the more basic one.
  var lengthPenalty: Int = 0
  private var bytes: [UInt8] = []
  /// Where the title, and the keys after it, end.
  private var titleEnd: Int = 0
  private var keysEnd: Int = 0

  init(title: String, keys: [String] = [], rest: [String] = []) {
    bytes.reserveCapacity(rest.reduce(128) { $0 + $1.utf8.count })
    append(title)
    titleEnd = bytes.count
    for key in keys { append(key) }
    keysEnd = bytes.count
    for part in rest { append(part) }
    for index in bytes.indices { bytes[index] |= bytes[index].isUppercase ? 0x20 : 0 }
  }

  /// What search looks at in a setting, as it is now.
  @MainActor
  init(of setting: some Setting) {
    let description = setting.description
    self.init(
      title: setting.title, keys: setting.keys.map(\.shown),
      rest: [description.fullHelp ?? ""] + setting.searchableValues)
    keywords = description.keywords.map { $0.split(separator: " ") }
    isFromManual = description.documentation != nil
    lengthPenalty = min(titleEnd, 50)
  }

  /// Nil if the word is nowhere.
  func weight(of word: SearchWord) -> Int? {
    let inText = weightInText(of: word)
    guard let shortest = keywords.lazy.filter({ $0.contains(where: word.isForm) }).map(\.count).min() else {
      return inText
    }
    return max(inText ?? 0, shortest == 1 ? Weight.keyword : Weight.wordOfPhrase)
  }

  private func weightInText(of word: SearchWord) -> Int? {
    guard let offset = offset(of: word.stem) else { return nil }
    let startsWord = offset == 0 || !bytes[offset - 1].isLetter
    if offset < titleEnd, startsWord {
      let found = bytes[offset...].prefix { !$0.isSpace }
      return found.elementsEqual(word.bytes) ? Weight.wordOfTitle : Weight.startInTitle
    }
    // A name is often cut short, as `pad` is.
    if titleEnd > 3, word.bytes.starts(with: bytes[..<(titleEnd - 1)]) { return Weight.startInTitle }
    if offset < keysEnd { return Weight.key }
    let isInLead = offset < keysEnd + Self.leadLength
    return startsWord && isInLead ? Weight.startOfHelp : Weight.elsewhere
  }

  private mutating func append(_ part: String) {
    // Dashes and quotes are the only other characters of most manuals, and lowering a whole text is slow.
    let isASCII = part.utf8.count == part.utf16.count
    let hasCapitals = !isASCII && part.unicodeScalars.contains { !$0.isASCII && $0.properties.changesWhenLowercased }
    bytes += (hasCapitals ? part.lowercased() : part).utf8
    bytes.append(0x0A)
  }

  private func offset(of word: [UInt8]) -> Int? {
    guard let first = word.first, word.count <= bytes.count else { return nil }
    return bytes.withUnsafeBufferPointer { text in
      guard let start = text.baseAddress else { return nil }
      return (0...text.count - word.count).first { offset in
        text[offset] == first && memcmp(start + offset, word, word.count) == 0
      }
    }
  }
}

extension Setting {
  /// Its choices and its value, unless that is a secret.
  package var searchableValues: [String] {
    let offered: [String] =
      switch control {
      case .choice(let choices, _): choices.map(\.title)
      case .suggested(let texts): texts
      case .info(let text, _): [text.value]
      case .button(let label, _, _): [label]
      default: []
      }
    // The items of a list that is set are rows themselves.
    let hasOwnRows = variant?.kind == .table || (page != nil && listsItsRows)
    guard !isSecret, !hasOwnRows, let value = currentValue else { return offered }
    return offered + [value.plainText]
  }
}
