import KnobsDocument

/// The values that a setting's comments list. The words of a switch do not count.
@MainActor
struct CommentChoices {
  private let example: ConfigValue?
  private let traits: FormatTraits
  private var words: [String] = []

  /// `example` is the value that the setting has, or has by default.
  init(place: KeyContext, file: DescribedFile, example: ConfigValue?) {
    self.example = example
    traits = file.traits
    guard example?.isScalar != false, !place.path.isRoot else { return }
    let notes = file.commentIndex.notes(on: place.path)
    guard let comment = notes.comment else { return }
    // A few numbers in a comment are mostly examples, unless it says that they are all.
    let clue = example?.number == nil ? example?.plainText ?? "" : ""
    let comments = notes.remark == comment ? [comment] : [notes.remark, comment].compactMap { $0 }
    let found = comments.firstNonNil { comment -> [String]? in
      let choices = CommentChoiceParser.choices(in: comment, example: clue)
      return choices.isEmpty ? nil : choices
    }
    guard let found, !SecretNames.isSecret(place.path) else { return }
    if found.contains(where: { BooleanWord($0) == nil }) { words = found }
  }

  /// For a field that takes any text.
  var texts: [String] {
    guard let example else { return words }
    guard let text = example.string else { return [] }
    // In YAML, a bare `no` that a field of text wrote back would get quotes, and so change its type.
    let isBareSwitch = traits.hasBareSwitchWords && BooleanWord(text) != nil
    return isBareSwitch ? [] : words
  }

  /// Where they are not all text, as in `true, false, auto`, and the setting has one of them.
  var choices: [Choice]? {
    guard let example, !traits.isTextual else { return nil }
    let values = words.map { word in
      Bool(word).map(ConfigValue.bool) ?? ValueKind.anyDecimal.value(of: word) ?? .string(word)
    }
    let isMixed = example.string == nil || values.contains { $0.bool != nil }
    return isMixed && values.contains(example) ? values.map { Choice($0) } : nil
  }
}
