import KnobsDocument
import KnobsStore

/// The words that a search looks for, each with the others that mean the same.
struct SearchQuery {
  struct Term {
    let word: SearchWord
    let synonyms: [SearchWord]
    /// Whether a setting is as good without it.
    let isOptional: Bool
  }

  let terms: [Term]

  var requiredCount: Int { terms.count { !$0.isOptional } }

  /// `words` are in lower case.
  init(_ words: [String]) {
    let kept = Thesaurus.tellingWords(of: words.joined(separator: " "))
    let hasSubject = !kept.allSatisfy(Thesaurus.actions.contains)
    terms = kept.uniqued().prefix(12).map { text in
      let word = SearchWord(text)
      return Term(
        word: word, synonyms: Thesaurus.synonyms(of: word), isOptional: hasSubject && Thesaurus.actions.contains(text))
    }
  }

  /// How well a word of a title or of a keyword is covered: 1 by a term itself, less by a synonym, and 0 not at all.
  func coverage(of word: Substring) -> Double {
    let other = SearchWord(word)
    if terms.contains(where: { $0.word.stem == other.stem }) { return 1 }
    let isMeant = terms.contains { term in
      term.synonyms.contains { $0.stem == other.stem }
        || (other.bytes.count > 2 && term.word.bytes.starts(with: other.bytes))
    }
    return isMeant ? SearchScorer.synonymFactor : 0
  }
}
