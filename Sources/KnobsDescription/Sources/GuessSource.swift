import KnobsDocument

/// What a setting's value and name suggest. It has an answer for every place, and so comes last.
package struct GuessSource: DescriptionSource {
  /// The first that fits a value is taken for it.
  private static let variants: [Variant] = [
    .toggle, .anyInteger, .anyDecimal, .date, .text, .list, .table, .raw,
  ].map { Variant($0, authority: .advice) }

  package init() {}

  package func description(of place: Place, in file: DescribedFile, after known: Description) -> Description {
    var description = Description()
    var variants = known.variants
    if variants.isEmpty {
      let example = Self.example(for: place, in: file, known: known)
      let expected = Self.expectedVariant(for: place, in: file, known: known)
      let likeliest = expected ?? Self.variants.first { $0.fits(example) }
      description.likeliest = likeliest
      description.variants = Self.variants.filter { variant in
        variant == likeliest || Self.can(variant.kind, standAt: place, traits: file.traits)
      }
      variants = [likeliest].compactMap { $0 }
    }
    if known.look == nil, variants.contains(where: { $0.kind == .text }) {
      let text = (place.value ?? known.defaultValue)?.string ?? ""
      description.look = Self.look(of: text, key: place.path.lastKey ?? "")
    }
    return description
  }

  package func isSecret(_ path: ConfigPath) -> Bool { Secrets.isSecret(path) }

  /// What advice expects, unless the value says otherwise. One of several words is text, even if it is "no".
  private static func expectedVariant(for place: Place, in file: DescribedFile, known: Description) -> Variant? {
    let kind = known.suggestions.isEmpty ? known.expectedKind : .text
    guard let variant = variants.first(where: { $0.kind == kind }),
      can(variant.kind, standAt: place, traits: file.traits)
    else { return nil }
    guard let value = place.value ?? known.defaultValue else { return variant }
    let typed = file.reading(of: value, at: place.path, as: variant)
    // A control would write `0644` back as another number.
    let isRespelled = typed.number != nil && typed.plainText != value.plainText
    return variant.fits(typed) && !isRespelled ? variant : nil
  }

  /// A value of the kind that the place seems to hold.
  private static func example(for place: Place, in file: DescribedFile, known: Description) -> ConfigValue {
    guard let example = place.value ?? known.defaultValue ?? place.sibling else {
      let mustBeSection = place.path.steps.count == 1 && file.traits.needsSections
      let isTable = mustBeSection || file.commentary.hasCommentedKeys(in: place.path)
      return isTable ? .emptyTable : .string("")
    }
    guard let text = example.string, let meant = meaning(of: text, at: place.path, traits: file.traits) else {
      return example
    }
    return isQuoted(place, in: file, known: known) ? example : meant
  }

  private static func isQuoted(_ place: Place, in file: DescribedFile, known: Description) -> Bool {
    if place.value != nil { return file.document.isQuoted(at: place.path) }
    if let fallback = known.fallback { return fallback.isQuoted }
    guard let last = place.container?.value?.steps.last else { return false }
    return file.document.isQuoted(at: place.path.parent.appending(last))
  }

  /// The truth value or the number that a text seems to be.
  private static func meaning(of text: String, at path: ConfigPath, traits: FormatTraits) -> ConfigValue? {
    guard traits.isTextual || traits.hasBareSwitchWords,
      text.utf8.count <= 18
    else { return nil }
    if text.utf8.count > 1, let flag = ValueKind.toggle.value(of: text) {
      // Where the format has truth values of its own, a text that is spelled like one is meant to be text.
      return traits.isTextual || Bool(text.lowercased()) == nil ? flag : nil
    }
    guard traits.isTextual,
      let number = ValueKind.anyDecimal.value(of: text)?.number
    else { return nil }
    // Only a spelling that a control would write back the same way counts: `0644` and `1.10` stay text.
    let written = number.isInteger ? number.text : String(number.double)
    guard written == text, !Secrets.isSecret(path) else { return nil }
    let couldBeColor = number.isInteger && [6, 8].contains(text.utf8.count)
    return couldBeColor && isAboutColor(path) ? nil : .number(number)
  }

  private static func isAboutColor(_ path: ConfigPath) -> Bool {
    path.keys.flatMap(Title.words).map { $0.lowercased() }.contains { word in
      word.hasPrefix("colo") || word.hasSuffix("ground") || ["bg", "fg"].contains(word)
    }
  }

  private static func can(_ kind: ValueKind, standAt place: Place, traits: FormatTraits) -> Bool {
    switch kind {
    case .date: traits.hasDates
    case .raw: !traits.isTextual
    case .list: !(traits.isTextual && place.isItem) && traits.lists != .separated
    case .table: place.path.steps.count <= traits.tableDepth
    default: true
    }
  }

  private static func look(of text: String, key: String) -> Description.Look? {
    if text.utf8.contains(0x0A) || text.utf8.count > 200 { return .multiline }
    if isColor(text) { return .color }
    switch Title.words(of: key).last?.lowercased() {
    case "dir", "directory", "folder": return .folder
    case "path", "file", "filename": return .file
    default: return isPath(text) ? .file : nil
    }
  }

  private static func isColor(_ text: String) -> Bool {
    guard text.hasPrefix("#"), [4, 7, 9].contains(text.utf8.count) else {
      return false
    }
    return text.dropFirst().allSatisfy(\.isHexDigit)
  }

  private static func isPath(_ text: String) -> Bool {
    guard text.hasPrefix("~/") || text.hasPrefix("/") else { return false }
    return text.count > 2 && !text.contains(" ")
  }
}
