import KnobsGLib

/// What a key may look like, and which names are the same.
struct NameRules: Decodable, Sendable {
  /// What may stand before a key without being part of it, such as `export`.
  var prefixes: [String] = []
  /// What each key starts with.
  var start: String = ""
  /// The characters that a key may have besides letters and digits; nil for any.
  var signs: ByteSet?
  /// What a new key must look like.
  var new: PCREPattern?
  /// Whether keys and sections have the escapes of a bare value.
  var hasEscapes: Bool = false
  /// Whether an index such as `[0]` is part of a name.
  var hasIndexes: Bool = false
  /// Whether options such as `[$e]` may follow a name, and the one that locks it.
  var lockOption: String?

  var ignoresKeyCase: Bool = false
  var ignoresSectionCase: Bool = false
  /// Each of these texts counts as the other, anywhere in a key.
  var replacements: [String: String] = [:]
  /// What makes no difference at the start of a key.
  var ignoredStart: String = ""
  /// The usual name of each former one or alias, folded.
  var renamed: [String: String] = [:]
  /// For a switch that is another one turned round, the name of that; both folded.
  var opposites: [String: String] = [:]
  /// Lists of keys of which only one counts, folded.
  var exclusive: [[String]] = []

  private enum CodingKeys: String, CodingKey {
    case prefixes, start, signs, new, renamed, opposites, exclusive
    case hasEscapes = "escapes"
    case hasIndexes = "indexes"
    case lockOption = "lock_option"
    case ignoresKeyCase = "ignores_key_case"
    case ignoresSectionCase = "ignores_section_case"
    case replacements = "same"
    case ignoredStart = "ignored_start"
  }

  /// Whether no two spellings are one key.
  var areKeysExact: Bool { !ignoresKeyCase && replacements.isEmpty && ignoredStart.isEmpty && renamed.isEmpty }

  /// A spelling that all names of one key share.
  func folded(_ key: String) -> String {
    guard !areKeysExact else { return key }
    var name = ignoresKeyCase ? key.inLowerCase : key
    if !ignoredStart.isEmpty { name.trimPrefix(ignoredStart) }
    for (old, new) in replacements where !old.isEmpty { name.replace(old, with: new) }
    return renamed[name] ?? name
  }

  func foldedSection(_ name: String) -> String { ignoresSectionCase ? name.inLowerCase : name }

  func isValid(key: ArraySlice<UInt8>) -> Bool {
    guard !key.isEmpty, key.starts(with: start.utf8) else { return false }
    guard let signs else { return true }
    return key.allSatisfy { $0.isLetter || $0.isDigit || signs.contains($0) }
  }
}
