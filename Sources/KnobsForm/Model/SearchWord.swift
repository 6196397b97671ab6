import KnobsDocument

/// One word of a query, in lower case.
package struct SearchWord {
  /// They are not looked for beside other words, so that a query can be a phrase.
  package static let fillers: Set<Substring> = [
    "a", "an", "the", "in", "on", "of", "to", "for", "with", "by", "when",
  ]

  /// Each with the least number of letters that it leaves.
  private static let endings: [(letters: [UInt8], leaves: Int)] = [
    ("ies", 4), ("ing", 3), ("urs", 4), ("ur", 4), ("es", 4), ("ed", 4), ("s", 3), ("e", 4), ("y", 4),
  ].map { (Array($0.utf8), $1) }

  package let bytes: [UInt8]
  /// What is looked for, so that "decoding" finds "decodes", "tapping" finds "tap" and "colour" finds "color".
  package let stem: [UInt8]

  package init(_ word: Substring) {
    self.init(bytes: Array(word.utf8))
  }

  package init(bytes: [UInt8]) {
    self.bytes = bytes
    let ending = Self.endings.first {
      bytes.count - $0.letters.count >= $0.leaves && bytes.reversed().starts(with: $0.letters.reversed())
    }
    guard let ending, bytes.allSatisfy(\.isLetter), !bytes.suffix(2).allSatisfy({ $0 == UInt8(ascii: "s") }) else {
      stem = bytes
      return
    }
    let rest = bytes.dropLast(ending.letters.count)
    let isDoubled =
      ending.letters.count > 1 && rest.count > 3 && rest.last == rest.dropLast().last
      && rest.last?.isOne(of: "gmnpt") == true
    stem = Array(rest.dropLast(isDoubled ? 1 : 0))
  }

  /// Most words are told apart by their length, which spares finding their stem.
  package func isForm(of word: ArraySlice<UInt8>) -> Bool {
    guard word.count == stem.count || (stem.count > 2 && word.count <= stem.count + 4) else { return false }
    return SearchWord(bytes: Array(word)).stem == stem
  }

  func isForm(of word: Substring) -> Bool { SearchWord(word).stem == stem }
}
