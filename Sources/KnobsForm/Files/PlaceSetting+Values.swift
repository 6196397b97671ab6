import KnobsDescription
import KnobsDocument

/// From what a user enters to the edits that store it.
extension PlaceSetting {
  func refusal(of value: ConfigValue) -> Refusal? {
    refusal(of: edits(for: .set(path, spelled(value))))
  }

  /// Why the descriptions or the format refuse edits. `isStart` allows a table that still lacks required keys.
  func refusal(of edits: [ConfigEdit], isStart: Bool = false) -> Refusal? {
    objection(to: edits, isStart: isStart).map(Refusal.value) ?? model?.target?.refusal(of: edits)
  }

  func objection(to edits: [ConfigEdit], isStart: Bool = false) -> ValueProblem? {
    guard let model, !model.isOverruling else { return nil }
    return model.rules.objection(to: edits, in: model.contents.values, isStart: isStart)
  }

  /// Stores what a control wrote, which it has asked ``refusal(of:)`` about.
  func store(entered value: ConfigValue) {
    guard let target = model?.target else { return }
    wasEdited = true
    do {
      try target.submit(edits(for: .set(path, spelled(value))))
    } catch {
      target.report(error)
    }
  }

  func value(of text: String, from source: TextSource) throws(Refusal) -> ConfigValue {
    guard let model else { return .string(text) }
    let reader = TextReader(key: path, traits: model.traits)
    switch source {
    case .control:
      return try reader.value(of: text, as: kind)
    case .json:
      let value = try reader.value(ofJSON: text, replacing: example)
      return value.bool == nil ? value : spelled(value)
    case .argument where description.isBinding:
      let readings = reader.readings(of: text, under: description, present: held, isText: kind == .text)
      let candidates = readings.map(spelled)
      let accepted = candidates.first { objection(to: edits(for: .set(path, $0))) == nil }
      return accepted ?? candidates[0]
    case .argument:
      if case .choice = kind, let chosen = kind.value(of: text) { return chosen }
      if model.traits.hasBareSwitchWords, kind == .toggle, let flag = Bool(text) {
        return spelled(.bool(flag))
      }
      // A manual's default does not settle the type of a new value.
      let isAdvised = held == nil && description.documentation != nil && !model.traits.isTextual
      if isAdvised, (try? ConfigValue(json: text))?.isScalar == false || example?.string == nil,
        let value = try? reader.value(of: text, like: nil)
      {
        return value
      }
      do {
        return try reader.value(of: text, like: example)
      } catch {
        throw reader.refusal(.orChangeType(error))
      }
    }
  }

  /// The edits that bring `edit` about. An unset list is written whole, and a new table with the keys that mark it.
  func edits(for edit: ConfigEdit) -> [ConfigEdit] {
    guard let model else { return [] }
    let around = Array(sequence(first: self, next: \.parent).dropFirst().reversed())
    var edits: [ConfigEdit] = []
    for (depth, outer) in around.enumerated() {
      if outer.kind == .list, model.contents.values[outer.path]?.list == nil {
        let inner = around[(depth + 1)...].flatMap(\.tagEdits) + [edit]
        return edits + [outer.wholeList(after: inner) ?? edit]
      }
      edits += outer.tagEdits
    }
    return edits + [edit]
  }

  /// A value as this file would have it: `yes` for true where that is its word, and `2` for a whole number.
  func spelled(_ value: ConfigValue) -> ConfigValue {
    guard let traits = model?.traits else { return value }
    if let flag = value.bool, let word = switchWord {
      return .string(word.word(for: flag))
    }
    var value = value
    if let number = value.number, number.isExactAsDouble, let whole: Int64 = number.exactly(), dropsZeroFraction {
      value = .integer(whole)
    }
    return traits.isTextual && value.isScalar ? .string(value.plainText) : value
  }

  /// The word that the file has for this setting's truth value, if it has one.
  private var switchWord: SwitchWord? {
    guard let model else { return nil }
    if model.traits.isTextual {
      let habit = (held ?? description.defaultValue)?.string.flatMap(SwitchWord.init)
      return habit ?? SwitchWord(model.traits.wordForTrue)
    }
    // Only a word that stands bare can be replaced by another; a new one would be quoted, and so be text.
    guard let held, kind == .toggle, read(held).bool != nil else { return nil }
    return held.string.flatMap(SwitchWord.init)
  }

  private var dropsZeroFraction: Bool {
    guard case .decimal = kind else { return false }
    if let habit = held ?? description.defaultValue {
      return read(habit).type == .wholeNumber
    }
    return model?.traits.tellsWholeNumbersApart == false
  }

  /// A value of the type that the setting seems to have.
  private var example: ConfigValue? {
    let sibling = role == .item ? parent?.members?.list?.last : nil
    return held ?? description.defaultValue ?? description.hint.map(ConfigValue.string) ?? sibling
  }

  private var tagEdits: [ConfigEdit] {
    guard held == nil, kind == .table else { return [] }
    return ownVariant.details.tags.map { .set(path.appending(.key($0.key)), $0.value) }
  }

  /// The one edit that writes this list with edits to its items made. Nil if they cannot be made.
  private func wholeList(after edits: [ConfigEdit]) -> ConfigEdit? {
    let relative = edits.map { $0.relative(toDepth: path.steps.count) }
    guard let list = try? ConfigValue.list(members?.list ?? []).applying(relative) else { return nil }
    // A repeated key has no way to be an empty list.
    let cannotBeHeld = list == .list([]) && model?.traits.canHoldEmptyList == false
    return cannotBeHeld ? .remove(path) : .set(path, list)
  }
}
