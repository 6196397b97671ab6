/// How a reader spells true and false.
struct TruthWords: Decodable, Sendable {
  /// One of `true`, `yes`, `on` and `1`, in the reader's case.
  var word: String?
  /// Whether it knows no other words than that one and its opposite.
  var isOnlyPair: Bool = false

  private enum CodingKeys: String, CodingKey {
    case word
    case isOnlyPair = "only"
  }

  var wordForTrue: String { word ?? "true" }

  /// A plain value as text. A truth value takes the pair of `old`, if the reader knows several.
  func text(of value: ConfigValue, over old: ConfigValue?) -> ConfigValue {
    let habit = old?.string.flatMap(BooleanWord.init)
    guard let flag = value.bool ?? flag(meantBy: value, over: habit, isNew: old == nil) else {
      return .string(value.plainText)
    }
    let pair = (isOnlyPair ? nil : habit) ?? BooleanWord(wordForTrue)
    return .string(pair?.word(for: flag) ?? String(flag))
  }

  /// Over one of the reader's only words, any other truth word means one of them. To a reader of digits it always does.
  private func flag(meantBy value: ConfigValue, over habit: BooleanWord?, isNew: Bool) -> Bool? {
    guard isOnlyPair, let word = value.string.flatMap(BooleanWord.init), !word.isDigit else { return nil }
    return habit?.isOfPair(wordForTrue) == true || (isNew && wordForTrue == "1") ? word.isOn : nil
  }
}
