import KnobsDescription
import KnobsDocument

/// From what a user enters for a key to the edits that store it.
@MainActor
struct ValueEditBuilder {
  let target: DescribedValue
  /// What the user has said of the variables in a text.
  var expansion: Expansion?

  func value(of text: String, from source: InputOrigin) throws(Refusal) -> ConfigValue {
    let reader = InputParser(key: target.path, traits: traits)
    switch source {
    case .control:
      return try reader.value(of: text, as: target.kind)
    case .json:
      let value = try reader.value(ofJSON: text, replacing: example)
      return value.bool == nil ? value : spelled(value)
    case .argument where target.description.isEnforced:
      let readings = reader.readings(
        of: text, under: target.description, present: target.held, isText: target.kind == .text)
      let candidates = readings.map(spelled)
      return candidates.first { schemaError(in: edits(for: .set(target.path, $0))) == nil } ?? candidates[0]
    case .argument:
      return try guessedValue(of: text, by: reader)
    }
  }

  /// A value as this file would have it: `yes` for true where that is its word, and `2` for a whole number.
  func spelled(_ value: ConfigValue) -> ConfigValue {
    if let flag = value.bool, let word = booleanWord { return .string(word.word(for: flag)) }
    var value = value
    if let number = value.number, number.isExactAsDouble, let whole: Int64 = number.exactly(), dropsZeroFraction {
      value = .integer(whole)
    }
    return traits.isTextual && value.isScalar ? .string(value.plainText) : value
  }

  func edits(storing value: ConfigValue) -> [ConfigEdit] { edits(for: .set(target.path, spelled(value))) }

  /// The edits that bring `edit` about. An unset list is written whole, and a new table with the keys that mark it.
  func edits(for edit: ConfigEdit) -> [ConfigEdit] {
    let around = Array(sequence(first: target, next: \.parent).dropFirst().reversed())
    var edits: [ConfigEdit] = []
    for (depth, outer) in around.enumerated() {
      if outer.kind == .list, outer.context.values[outer.path]?.list == nil {
        let inner = around[(depth + 1)...].flatMap(Self.tagEdits) + [edit]
        return edits + [directed(Self.wholeList(outer, after: inner) ?? edit)]
      }
      edits += Self.tagEdits(of: outer)
    }
    return edits + [directed(edit)]
  }

  /// Why the schema refuses edits. `isStart` allows a table that still lacks required keys.
  func schemaError(in edits: [ConfigEdit], isStart: Bool = false) -> ValueProblem? {
    target.context.validator.error(in: edits, to: target.context.values, isStart: isStart)
  }

  /// Why the file's program might not have what edits mean.
  func doubt(about edits: [ConfigEdit]) -> Refusal? {
    let description = target.description
    let hints = KeyHints(
      isDocumented: description.isEnforced || description.documentation != nil,
      truthWord: description.defaultValue?.plainText ?? (description.isEnforced ? traits.wordForTrue : nil))
    if let precedence = target.context.precedence {
      return precedence.doubt(about: edits, hints: hints).map(Refusal.format)
    }
    return DoubtFinder(in: target.context.file.document, hints: hints).doubt(about: edits).map(Refusal.format)
  }

  /// What refuses edits, unless the user overrules it.
  func objection(to edits: [ConfigEdit], isStart: Bool = false) -> Refusal? {
    schemaError(in: edits, isStart: isStart).map(Refusal.value) ?? doubt(about: edits)
  }

  private var traits: FormatTraits { target.traits }

  private func directed(_ edit: ConfigEdit) -> ConfigEdit {
    guard let expansion, case .set(let path, let value) = edit else { return edit }
    return .write(path, value, WriteOptions(expansion: expansion))
  }

  /// An argument for a key that no schema describes.
  private func guessedValue(of text: String, by reader: InputParser) throws(Refusal) -> ConfigValue {
    // A list is the likeliest meaning of a repeated key, but not a certain one.
    if traits.hasUnknownReader, target.held?.list != nil, (try? ConfigValue(json: text))?.list == nil {
      return .string(text)
    }
    if case .choice = target.kind, let chosen = target.kind.value(of: text) { return chosen }
    if traits.hasBareSwitchWords, target.kind == .toggle, let flag = Bool(text) { return spelled(.bool(flag)) }
    if traits.hasOnlyTwoTruthWords, target.kind == .toggle, let word = BooleanWord(text), !word.isDigit {
      return .bool(word.isOn)
    }
    if target.held == nil, !traits.isTextual, let value = target.description.expectedKind?.newValue(of: text) {
      return spelled(value)
    }
    // A manual's default does not settle the type of a new value.
    let isOnlyInManual = target.held == nil && target.description.documentation != nil && !traits.isTextual
    let mayBeTyped = (try? ConfigValue(json: text))?.isScalar == false || example?.string == nil
    if isOnlyInManual, mayBeTyped, let value = try? reader.value(of: text, like: nil) { return value }
    do {
      return try reader.value(of: text, like: example)
    } catch {
      // The file may have a whole number where a fraction is allowed.
      if target.held?.number != nil, case .decimal? = target.description.expectedKind,
        let number = ValueKind.anyDecimal.value(of: text)
      {
        return number
      }
      throw reader.refusal(.orChangeType(error))
    }
  }

  /// The word that the file has for this setting's truth value, if it has one.
  private var booleanWord: BooleanWord? {
    if traits.isTextual {
      let usual = (target.shown ?? target.description.defaultValue)?.string.flatMap(BooleanWord.init)
      return usual ?? BooleanWord(target.context.file.document.wordForTrue)
    }
    // Only a word that stands bare can be replaced by another; a new one would be quoted, and so be text.
    guard let held = target.held, target.kind == .toggle, target.typed(held).bool != nil else { return nil }
    return held.string.flatMap(BooleanWord.init)
  }

  private var dropsZeroFraction: Bool {
    guard case .decimal = target.kind else { return false }
    guard let usual = target.held ?? target.description.defaultValue else { return !traits.tellsWholeNumbersApart }
    return target.typed(usual).type == .wholeNumber
  }

  /// A value of the type that the setting seems to have.
  private var example: ConfigValue? {
    // What a tag stands for may have any type.
    if target.held?.isScalar == true, target.context.file.document.tag(at: target.path) != nil { return nil }
    let sibling = target.provenance == .item ? target.parent?.members?.list?.last : nil
    return target.shown ?? target.description.defaultValue ?? target.description.hint.map(ConfigValue.string) ?? sibling
  }

  private static func tagEdits(of table: DescribedValue) -> [ConfigEdit] {
    guard table.held == nil, table.kind == .table else { return [] }
    return table.variant.details.tags.map { .set(table.path.appending(.key($0.key)), $0.value) }
  }

  /// The one edit that writes a list with edits to its items made. Nil if they cannot be made.
  private static func wholeList(_ list: DescribedValue, after edits: [ConfigEdit]) -> ConfigEdit? {
    let relative = edits.map { $0.relative(toDepth: list.path.steps.count) }
    guard let items = try? ConfigValue.list(list.members?.list ?? []).applying(relative) else { return nil }
    // A repeated key has no way to be an empty list.
    return items == .list([]) && !list.traits.canHoldEmptyList ? .remove(list.path) : .set(list.path, items)
  }
}

extension ValueKind {
  /// A text that could be read as another type, for a new key that is known to be of this kind.
  fileprivate func newValue(of text: String) -> ConfigValue? {
    guard case .decimal = self else {
      return self == .text && (try? ConfigValue(json: text))?.isScalar != false ? .string(text) : nil
    }
    return value(of: text)?.number.map { .number($0.asFloat) }
  }
}
