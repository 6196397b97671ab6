import KnobsDocument

/// What a setting's value and name suggest. It has an answer for every place, and so comes last.
package struct GuessDescriptionSource: DescriptionSource {
  /// The first that fits a value is taken for it.
  private nonisolated static let variants: [Variant] = [
    .toggle, .anyInteger, .anyDecimal, .date, .text, .list, .table, .raw,
  ].map { Variant($0, authority: .advisory) }

  package init() {}

  package func description(of place: KeyContext, in file: DescribedFile, after known: SettingDescription)
    -> SettingDescription
  {
    var description = SettingDescription()
    var known = known
    let text = (place.value ?? known.defaultValue)?.string ?? ""
    var choice: Variant?
    if known.expectedKind == nil, file.traits.isTextual, DigitSwitch.isCalledSwitch(text, by: known) {
      (known.expectedKind, known.suggestions) = (.toggle, [])
    }
    if known.suggestions.isEmpty, known.expectedKind == nil {
      let spelledOut = CommentChoices(place: place, file: file, example: place.value ?? known.defaultValue)
      choice = spelledOut.choices.map { Variant(.choice($0), authority: .advisory) }
      known.suggestions = choice == nil ? spelledOut.texts : []
      description.suggestions = known.suggestions
    }
    var variants = known.variants
    if variants.isEmpty {
      let example = Self.example(for: place, in: file, known: known)
      let expected = Self.expectedVariant(for: place, in: file, known: known)
      let plain = expected ?? Self.variants.first { $0.fits(example) }
      let others = Self.variants(at: place, traits: file.traits, including: plain)
      description.likeliest = choice ?? plain
      description.variants = choice.map { [$0] + others } ?? others
      variants = [description.likeliest].compactMap { $0 }
    }
    if known.controlHint == nil, variants.contains(where: { $0.kind == .text }) {
      description.controlHint = ControlHintGuess(place: place, file: file, text: text).controlHint
    }
    return description
  }

  package func isSecret(_ path: ConfigPath) -> Bool { SecretNames.isSecret(path) }

  /// What a manual expects, unless the value says otherwise. One of several words is text, even if it is "no".
  private static func expectedVariant(for place: KeyContext, in file: DescribedFile, known: SettingDescription)
    -> Variant?
  {
    let kind = known.suggestions.isEmpty ? known.expectedKind : .text
    guard let kind, can(kind, standAt: place, traits: file.traits) else { return nil }
    let variant = variants.first { $0.kind == kind } ?? Variant(kind, authority: .advisory)
    guard let value = place.value ?? known.defaultValue else { return variant }
    let typed = file.reading(of: value, at: place.path, as: variant)
    // A control would write `0644` back as another number.
    let isRespelled = typed.number != nil && typed.plainText != value.plainText
    return variant.fits(typed) && !isRespelled && kind.isInRange(typed) ? variant : nil
  }

  /// A value of the kind that the place seems to hold.
  private static func example(for place: KeyContext, in file: DescribedFile, known: SettingDescription) -> ConfigValue {
    guard let example = place.value ?? known.defaultValue ?? place.sibling else {
      let mustBeSection = place.path.steps.count == 1 && file.traits.needsSections
      let isTable = mustBeSection || file.commentIndex.hasCommentedKeys(in: place.path)
      return isTable ? .emptyTable : .string("")
    }
    guard let text = example.string, let meant = meaning(of: text, at: place.path, traits: file.traits) else {
      return example
    }
    return isQuoted(place, in: file, known: known) ? example : meant
  }

  private static func isQuoted(_ place: KeyContext, in file: DescribedFile, known: SettingDescription) -> Bool {
    if place.value != nil { return file.document.isQuoted(at: place.path) }
    if let fallback = known.fallback { return fallback.isQuoted }
    guard let last = place.container?.value?.steps.last else { return false }
    return file.document.isQuoted(at: place.path.parent.appending(last))
  }

  /// The truth value or the number that a text seems to be.
  private static func meaning(of text: String, at path: ConfigPath, traits: FormatTraits) -> ConfigValue? {
    guard traits.isTextual || traits.hasBareSwitchWords, text.utf8.count <= 18 else { return nil }
    if text.utf8.count > 1, let flag = ValueKind.toggle.value(of: text) {
      // Where the format has truth values of its own, a text that is spelled like one is meant to be text.
      return traits.isTextual || Bool(text.lowercased()) == nil ? flag : nil
    }
    guard traits.isTextual, let number = ValueKind.anyDecimal.value(of: text)?.number else { return nil }
    // Only a spelling that a control would write back the same way counts: `0644` and `1.10` stay text.
    let written = number.isInteger ? number.text : String(number.double)
    guard written == text, !SecretNames.isSecret(path) else { return nil }
    let couldBeColor = number.isInteger && [6, 8].contains(text.utf8.count)
    return couldBeColor && KeyNameHints(of: path).areAboutColor ? nil : .number(number)
  }

  /// Not of the main actor, which the closure would check for at each variant of each setting.
  private nonisolated static func variants(at place: KeyContext, traits: FormatTraits, including own: Variant?)
    -> [Variant]
  {
    let usual = variants.filter { $0 == own || can($0.kind, standAt: place, traits: traits) }
    guard let own, !usual.contains(own) else { return usual }
    // It is a number with limits.
    return [own] + usual
  }

  private nonisolated static func can(_ kind: ValueKind, standAt place: KeyContext, traits: FormatTraits) -> Bool {
    switch kind {
    case .date: traits.hasDates
    case .raw: !traits.isTextual
    case .list: !(traits.isTextual && place.isItem) && traits.lists != .separated
    case .table: place.path.steps.count <= traits.tableDepth
    default: true
    }
  }
}
