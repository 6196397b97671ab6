import KnobsDocument
import KnobsGLib

/// What a definition lets on about a key's values. It is read from prose, and may be wrong.
struct ManualValueHints {
  /// A term or a word in quotes.
  private static let setApart: String = #"["']?‹"?([^›"]*)"?›["']?|["“]([^"”]*)["”]"#
  /// That, or a number or a truth value at the end of a clause.
  private static let value: String =
    "(?|" + setApart + #"|(-?\d+(?:\.\d+)?[a-zA-Z%]{0,3}|true|false|yes|no|on|off)(?=[.,;)]+(?:\s|$)|$))"#
  private static let defaults: [PCREPattern] = [
    #"(?m)^Default: ‹[^›=]+ = ?([^›#]*)"#,
    #"(?im)(?:^|[.(,;\]] ?)default(?: value)?: "# + value,
    #"(?im)(?:^|[(,;\]] ?)default: ([^\s(),‹]+?)[.)]*$"#,
    #"(?i)\(default: ([^\s(),‹]+)\)"#,
    #"(?m)^(?:default|• Default value): (.+)$"#,
    #"(?i)\bdefault(?: value| setting)?(?:s to| is) (?:the value )?"# + value,
    value + #",? \((?:the )?default\)"#,
    #"(?i)\b(true|false) by default"#,
  ].map(PCREPattern.init(stringLiteral:))
  private static let elsewhere: PCREPattern = #"(?i)\bdefaults? (?:to|is) \S+ on (?:mac|windows|cygwin)"#
  private static let stateOfFlag: PCREPattern =
    #"(?im)(?|(?:^|[.(] ?|\b(?:This|It) is )(enabled|disabled) by default|\bdefault: ‹?(yes|no|enabled|disabled)\b)"#
  private static let listOfDefaults: PCREPattern = #"Default: ([^(\n]*)"#
  private static let term: PCREPattern = PCREPattern(stringLiteral: "(?|" + setApart + #"|\b(true|false)\b)(?!\(\d)"#)
  private static let enumeration: PCREPattern = PCREPattern(
    stringLiteral: #"(?i)\b(?:one of|(?:valid|allowed|possible|accepted|supported) (?:values|arguments)"#
      + #"|(?:argument|value)(?: to this keyword)? (?:must|may|can) be)\b(.*?)(?:\.\s|$)"#)
  private static let condition: PCREPattern = PCREPattern(
    stringLiteral:
      #"\b(?:(?:When|If)(?: this(?: \w+)? is| the value is)?|[Ss]et(?:ting)?(?: it| this(?: \w+)?)? to) (?|"#
      + setApart + #"|(true|false|on|off)\b)(?! is| are|\(\d)"#)
  private static let plainEnumeration: PCREPattern = #"^ are:? (\w+(?:, \w+)+),? (?:and|or) (\w+)$"#
  private static let phrase: PCREPattern = #"^[a-z/]+(?: [a-z/]+)+$"#
  private static let alternatives: PCREPattern =
    #"^[= ]*(?|\(values: \[([^\]]+)\].*|[<\[]? ?([^\s|]+(?: ?\| ?[^\s|]+?)+) ?[>\]]?(?: \(.*)?$)"#
  private static let listedValue: PCREPattern = #"^[<"]?([^\s,>"]+)[>"]?(?:$|,|\n| [(<\[])"#
  private static let literal: PCREPattern = #"^(?:[a-zA-Z][\w.+-]*|\d+)$"#
  private static let typeInTag: PCREPattern = #"^[= ]*[(<]?(bool|boolean|integer|number|n|floating point)[)>]?$"#
  private static let typeInProse: PCREPattern =
    #"(?im)^(?:typeof|type|• value type): ?(\w+)$|\bTakes a (boolean)(?: argument| value| parameter)?\.|^(?:A|This) (boolean)\b"#
  private static let noValues: Set<String> = ["", "unset", "not set", "empty", "(empty)", "*empty*"]

  private(set) var fallback: String?
  private(set) var kind: ManualEntry.Kind?
  private(set) var choices: [String] = []

  /// `names` are those of all keys that the definition is for.
  init(for key: ManualTermKey, among names: [String], in definition: ManualDefinition) {
    let prose = definition.prose.map(\.marked).joined(separator: "\n")
    if definition.hasSample {
      fallback = Self.sample(of: key.name, in: definition)
    } else if names.count == 1 {
      fallback = Self.fallback(in: key.argument) ?? Self.fallback(in: prose)
    } else {
      // Several keys have their defaults only where the prose lists one for each.
      let list = Self.listOfDefaults.first(in: prose)?[1] ?? ""
      let listed = Self.term.all(in: list).map { $0[1] }
      if listed.count == names.count {
        fallback = names.firstIndex(of: key.name).map { listed[$0] }
      }
    }
    kind = Self.kind(of: key, in: prose)
    guard kind == nil else { return }
    let spelled = Self.values(inTag: key.argument)
    let found = spelled ?? Self.values(in: prose, of: definition)
    take(found.filter { $0 != key.name }, isInTag: spelled != nil)
  }

  /// For a key that takes no value: to name it turns it on. `presumed` is its state where the prose tells none.
  init(flagIn definition: ManualDefinition, presumed: Bool?, word: BooleanWord?) {
    let told = definition.prose.firstNonNil(Self.isOnByDefault)
    let isOn = told ?? presumed
    fallback = isOn.flatMap { word?.word(for: $0) }
    kind = .toggle
  }

  private mutating func take(_ found: [String], isInTag: Bool) {
    let literals = found.filter { word in
      let isPlaceholder = isInTag && word.allSatisfy(\.isUppercase)
      guard !isPlaceholder, !ManualTermReader.isRemark(word) else { return false }
      return Self.literal.isFound(in: word)
    }
    var words = literals
    if let fallback, Self.literal.isFound(in: fallback) { words.append(fallback) }
    let truth = words.compactMap(BooleanWord.init).first { isInTag || !$0.isDigit }
    let others = words.filter { BooleanWord($0) == nil }
    if truth != nil, others.isEmpty, literals.count == found.count {
      kind = .toggle
      return
    }
    if let truth, !truth.isDigit { words += [true, false].map(truth.word) }
    words = words.uniqued()
    if words.count > 1, !literals.isEmpty { choices = Array(words.prefix(60)) }
  }

  private static func isOnByDefault(in paragraph: ManualParagraph) -> Bool? {
    guard let match = stateOfFlag.first(in: paragraph.marked) else { return nil }
    return ["yes", "enabled"].contains(match[1].lowercased())
  }

  private static func sample(of name: String, in definition: ManualDefinition) -> String? {
    let line = definition.body.first?.plain.lines.first { $0.hasPrefix(name + " ") }
    return line.map { String($0.dropFirst(name.count)).trimmed }
  }

  private static func fallback(in text: String) -> String? {
    guard !elsewhere.isFound(in: text) else { return nil }
    let match = defaults.firstNonNil { $0.first(in: text) }
    guard let found = match?[1].unmarked.trimmed else { return nil }
    // "Defaults to core.editor" and "to Restart=" name other settings.
    let namesKey = found.hasSuffix("=") || found.hasPrefix("--")
    let isNone = noValues.contains(found.lowercased())
    guard !namesKey, !isNone, !phrase.isFound(in: found) else { return nil }
    // A sentence may begin with one.
    return Bool(found.lowercased()).map(String.init) ?? found
  }

  private static func kind(of key: ManualTermKey, in prose: String) -> ManualEntry.Kind? {
    let inProse = typeInProse.first(in: prose).map { $0[1] + $0[2] + $0[3] }
    let type = typeInTag.first(in: key.argument)?[1] ?? inProse
    return switch type?.lowercased() {
    case "bool", "boolean": .toggle
    case "integer", "int", "number", "n": .integer
    case "double", "float", "floating point": .decimal
    case "array": .list
    case "object": .table
    default: nil
    }
  }

  private static func values(inTag argument: String) -> [String]? {
    guard let match = alternatives.first(in: argument) else { return nil }
    return match[1].split { "|/".contains($0) }.map { String($0).trimmed }
  }

  /// The values that are listed under a definition, or else those that its sentences name.
  private static func values(in prose: String, of definition: ManualDefinition) -> [String] {
    let tags = definition.inner.map(\.tag.unmarked)
    let listed = tags.compactMap { listedValue.first(in: $0)?[1] }
    if listed.count > 1 { return listed }
    let sentence = enumeration.first(in: prose)?[1] ?? ""
    if let words = plainEnumeration.first(in: sentence) {
      return words[1].split(separator: ",").map { String($0).trimmed } + [words[2]]
    }
    return (term.all(in: sentence) + condition.all(in: prose)).map { $0[1] }
  }
}
