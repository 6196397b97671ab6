/// Text that stands for true or false, such as `yes`, `Off` or `1`.
package struct BooleanWord {
  private static let pairs: [(on: String, off: String)] = [("true", "false"), ("yes", "no"), ("on", "off"), ("1", "0")]

  package let isOn: Bool
  private let text: String
  private let pair: (on: String, off: String)

  package init?(_ text: String) {
    guard text.utf8.count <= 5 else { return nil }
    let word = text.inLowerCase
    guard let pair = Self.pairs.first(where: { $0.on == word || $0.off == word }) else { return nil }
    self.text = text
    self.pair = pair
    isOn = word == pair.on
  }

  /// Whether a text only says yes or no, in letters.
  static func isSwitch(_ text: String) -> Bool {
    BooleanWord(text)?.isDigit == false
  }

  package var isDigit: Bool { isOfPair("1") }

  func isOfPair(_ wordForTrue: String) -> Bool { pair.on == wordForTrue.inLowerCase }

  /// The word of the same pair and in the same case: `No` for false after `Yes`.
  package func word(for flag: Bool) -> String {
    (flag ? pair.on : pair.off).cased(like: text)
  }
}
