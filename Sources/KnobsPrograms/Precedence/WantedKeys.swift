import KnobsDocument
import KnobsGLib

/// Which lines a question about one key needs, so that those of a large file need not all be listed.
struct WantedKeys {
  private let rules: PrecedenceRules
  /// Nil for all.
  private let slots: Set<String>?
  /// The last part of each pattern for the keys that include files.
  private let includeNames: [String]

  /// Without a `key`, all are wanted.
  init(for key: String?, rules: PrecedenceRules) {
    self.rules = rules
    let includes = rules.includes
    let placeholders = includes.dropIns.joined().flatMap(\.placeholders)
    let helpers = rules.tables.testedKeys + placeholders + [includes.applying, includes.copying].compactMap { $0 }
    slots = key.map { Set(([$0] + helpers).map { rules.slot(of: rules.name(of: $0)) }) }
    includeNames = includes.allKeys.map { "*" + ($0.dottedNames.last ?? "") }.uniqued()
  }

  func contains(_ key: String) -> Bool {
    guard let slots else { return true }
    func isInSlot(_ key: String) -> Bool { slots.contains(rules.slot(of: rules.name(of: key))) }
    return isInSlot(key) || rules.keysChanged(by: key).keys.contains(where: isInSlot)
      || (!includeNames.isEmpty && key.matches(anyOf: includeNames))
  }
}
