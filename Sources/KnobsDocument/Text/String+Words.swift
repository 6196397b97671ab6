extension String {
  /// The words of `font_size`, `font-size`, `fontSize` or `FONT_SIZE`.
  package var wordsOfKey: [String] {
    let bytes = Array(utf8)
    return Self.spansOfWords(in: bytes).map { String(decoding: bytes[$0], as: UTF8.self) }
  }

  /// The same in lower case, to be compared with English words.
  package var lowercaseWordsOfKey: [String] {
    let bytes = Array(utf8)
    let lowered = bytes.map { $0.isUppercase ? $0 | 0x20 : $0 }
    return Self.spansOfWords(in: bytes).map { String(decoding: lowered[$0], as: UTF8.self) }
  }

  private static func spansOfWords(in bytes: [UInt8]) -> [Range<Int>] {
    var spans: [Range<Int>] = []
    var start = 0
    for index in 0...bytes.count {
      let isSeparator = index == bytes.count || bytes[index].isOne(of: "_-. ")
      guard isSeparator || (index > start && isHump(index, in: bytes)) else { continue }
      if index > start { spans.append(start..<index) }
      start = isSeparator ? index + 1 : index
    }
    return spans
  }

  /// Whether a word starts here, as at the S of `fontSize` and of `HTTPServer`.
  private static func isHump(_ index: Int, in part: [UInt8]) -> Bool {
    guard part[index].isUppercase else { return false }
    if part[index - 1].isLowercase {
      // The capitals of `IPQoS` stay one word with the small letter between them.
      let isLast = index + 1 == part.count || part[index + 1].isOne(of: "_-. ")
      return !(isLast && index > 1 && part[index - 2].isUppercase)
    }
    return part[(index + 1)...].prefix(2).count(where: \.isLowercase) == 2
  }
}
