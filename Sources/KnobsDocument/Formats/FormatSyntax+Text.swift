/// What the formats share in which every value is text.
extension ConfigValue {
  /// A plain value as text. A truth value takes the word of `old`, or else that of the pair of `wordForTrue`.
  func asText(over old: ConfigValue?, wordForTrue: String) -> ConfigValue {
    guard let flag = bool else { return .string(plainText) }
    let habit = old?.string.flatMap(BooleanWord.init) ?? BooleanWord(wordForTrue)
    return .string(habit?.word(for: flag) ?? String(flag))
  }

  /// The same for a reader that knows only one pair of words: over one of them, any other becomes one of those.
  func asText(over old: ConfigValue?, onlyWordForTrue: String) -> ConfigValue {
    let wasSwitch = old?.string.flatMap(BooleanWord.init)?.isOfPair(onlyWordForTrue) == true
    let word = string.flatMap(BooleanWord.init).flatMap { wasSwitch && !$0.isDigit ? $0 : nil }
    guard let flag = bool ?? word?.isOn else { return .string(plainText) }
    return ConfigValue.bool(flag).asText(over: nil, wordForTrue: onlyWordForTrue)
  }
}

extension ConfigPath {
  /// The keys at the start of the path as one name with dots, for a format that has no sections.
  var joiningKeys: ConfigPath {
    let names = steps.prefix { $0.key != nil }.compactMap(\.key)
    guard !names.isEmpty else { return self }
    return ConfigPath([.key(names.joined(separator: "."))] + steps.dropFirst(names.count))
  }
}

extension EditSite {
  /// The lines of a plain value, or of the items of a key that is repeated.
  var repetitions: [Node] { node.isList ? node.children : [node] }
}

extension String {
  /// The items of a key file's list, `a;b\;c;`. Nil for a text that does not end as a list does.
  var separatedItems: [String]? {
    guard isEmpty || hasSuffix(";") else { return nil }
    let parts = replacing("\\;", with: "\0").split(separator: ";", omittingEmptySubsequences: false)
    return parts.dropLast().map { String($0.replacing("\0", with: ";")) }
  }
}
