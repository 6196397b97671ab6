import KnobsGLib

/// The blocks that begin with a keyword, and end where the next begins. A block is its keyword and its arguments.
struct KeywordBlocks: Decodable, Sendable {
  /// In their usual spelling.
  var keywords: [String] = []
  /// The keyword whose arguments are patterns, so that one of its blocks may cover another. Empty for none.
  var withPatterns: String = ""
  /// The keyword and the name of the block that always holds.
  var catchAll: [String] = []
  /// Whether a line in a block overrides one above the blocks.
  var overrideTop: Bool = false
  /// For each criterion of the other blocks that the file alone decides, the key whose value so far it tests. Where
  /// that is empty or has none yet, it tests the name itself.
  var criteria: [String: String] = [:]
  /// The same for the criteria that test the name of the account, in its own case.
  var accountCriteria: [String: String] = [:]
  /// The criterion that has all files read once more, and holds only then. Patterns then test the value of `finalName`.
  var finalCriterion: String = ""
  var finalName: String = ""
  /// The keys that stay above the blocks, folded.
  var topKeys: [String] = []

  private enum CodingKeys: String, CodingKey {
    case keywords, criteria
    case withPatterns = "patterns"
    case accountCriteria = "account_criteria"
    case finalCriterion = "final_criterion"
    case finalName = "final_name"
    case catchAll = "catch_all"
    case overrideTop = "override_top"
    case topKeys = "top_keys"
  }

  /// The usual spelling of a keyword that starts a block.
  func keyword(named key: String) -> String? {
    keywords.first { $0.utf8.count == key.utf8.count && $0.lowercased() == key.lowercased() }
  }

  /// Whether a block is the same as the top of the file.
  func isGeneral(_ block: [String]) -> Bool {
    block.isEmpty || (!overrideTop && (isCatchAll(block) || block == [withPatterns, "*"]))
  }

  /// Nil unless the block holds only for names that it spells out.
  func plainNames(of block: [String]) -> [String]? {
    patterns(of: block).flatMap { $0.hasWildcards ? nil : $0.wanted }
  }

  /// Lists of patterns, each of which a name or one of its values must fit if the block is to hold.
  func requirements(of block: [String]) -> [NamePatterns] {
    if let own = patterns(of: block) { return [own] }
    let known = Self.criteria(in: block.last ?? "").filter { overrideTop || criteria[$0.name] != nil }
    return known.map(\.patterns)
  }

  /// For two blocks that are not the same.
  func relation(of own: [String], to block: [String], valueSoFar: (String, String) -> String?) -> TableRules.Relation {
    if overrideTop {
      if own.isEmpty { return .givesDefaults }
      if isCatchAll(own) { return block.isEmpty ? .outranks : .covers }
      return block.isEmpty ? .conditional : Self.condition(own[1], followsFrom: block[1]) ? .covers : .unrelated
    }
    if isGeneral(own) { return isFinal(block) ? .outranks : .covers }
    guard let asked = isGeneral(block) ? NamePatterns(["*"]) : patterns(of: block) else { return .unrelated }
    guard let patterns = patterns(of: own) else { return relation(ofCondition: own, to: asked, valueSoFar: valueSoFar) }
    if asked.include(patterns), !asked.examples.allSatisfy(patterns.matches) { return .narrower }
    return asked.examples.contains { asked.matches($0) && patterns.matches($0) } ? .covers : .unrelated
  }

  func isFinal(_ block: [String]) -> Bool {
    guard !finalCriterion.isEmpty, block.count == 2, block[0] != withPatterns else { return false }
    return block[1].shellWords.contains { $0.inLowerCase == finalCriterion }
  }

  /// Whether the lines of `own` hold for a block when the files are read once more. Nil if only the program knows.
  func holdsInFinalPass(_ own: [String], for block: [String], value: (String, String) -> String?) -> Bool? {
    let names = (isGeneral(block) ? NamePatterns(["*"]) : patterns(of: block))?.examples ?? []
    let outcomes = names.map { name in
      patterns(of: own)?.matches((value(finalName, name) ?? name).inLowerCase)
        ?? holds(own.last ?? "", for: name, isFinalPass: true, valueSoFar: value)
    }
    return outcomes.contains(true) ? true : outcomes.contains(nil) ? nil : false
  }

  private func isCatchAll(_ block: [String]) -> Bool { block.map(\.inLowerCase) == catchAll.map(\.inLowerCase) }

  private func patterns(of block: [String]) -> NamePatterns? {
    block.count == 2 && block[0] == withPatterns ? NamePatterns(header: block[1]) : nil
  }

  private func relation(ofCondition own: [String], to asked: NamePatterns, valueSoFar: (String, String) -> String?)
    -> TableRules.Relation
  {
    let outcomes = asked.examples.map { holds(own.last ?? "", for: $0, isFinalPass: false, valueSoFar: valueSoFar) }
    if outcomes.contains(true) { return .covers }
    if outcomes.contains(nil) { return .conditional }
    return asked.hasWildcards ? .narrower : .unrelated
  }

  private static func criteria(in condition: String) -> [(name: String, patterns: NamePatterns)] {
    let words = condition.shellWords
    return stride(from: 1, to: words.count, by: 2).map {
      (words[$0 - 1].inLowerCase, NamePatterns(commaSeparated: words[$0]))
    }
  }

  /// Whether each criterion of a condition is one of another's, with patterns that are no narrower.
  private static func condition(_ own: String, followsFrom other: String) -> Bool {
    let (wanted, given) = (criteria(in: own), criteria(in: other))
    return !wanted.isEmpty
      && wanted.allSatisfy { own in given.contains { $0.name == own.name && own.patterns.include($0.patterns) } }
  }

  /// Nil if that depends on more than the file.
  private func holds(_ condition: String, for name: String, isFinalPass: Bool, valueSoFar: (String, String) -> String?)
    -> Bool?
  {
    var words = condition.shellWords[...]
    var isDecided = !words.isEmpty
    while let word = words.popFirst()?.inLowerCase {
      let criterion = String(word.trimmingPrefix("!"))
      guard let key = criteria[criterion] ?? accountCriteria[criterion], let list = words.popFirst() else {
        if word == finalCriterion, !isFinalPass { return false }
        if word != catchAll.last, word != finalCriterion { isDecided = false }
        continue
      }
      let value = key.isEmpty ? nil : valueSoFar(key, name)
      let (subject, wanted) =
        criteria[criterion] == nil
        ? (value ?? Environment.accountName, list) : ((value ?? name).inLowerCase, list.inLowerCase)
      if NamePatterns(commaSeparated: wanted).matches(subject) == word.hasPrefix("!") {
        return false
      }
    }
    return isDecided ? true : nil
  }
}
