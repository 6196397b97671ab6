import Glibc
import KnobsDocument
import KnobsStore

/// Ranks the settings of some indexes for a query.
///
/// A word counts by where it is found and by how rare it is. A keyword or a title that says no more than the query
/// adds to that.
struct SearchScorer {
  struct Hit {
    let index: Int
    let row: Int
    var score: Double
    var lacksWords: Bool
  }

  static let synonymFactor: Double = 0.75

  /// What a whole word is worth in each column. A synonym is not looked for in the last two.
  private static let weights: [(column: SearchIndex.Column, weight: Double)] = [
    (.keywords, 1), (.title, 0.95), (.key, 0.95), (.place, 0.6), (.lead, 0.45), (.value, 0.3), (.help, 0.15),
  ]
  private static let weightOfProgram: Double = 0.85
  /// Below this, a word is only mentioned.
  private static let telling: Double = 0.25

  private let query: SearchQuery
  private let indexes: [SearchIndex]

  init(for query: SearchQuery, in indexes: [SearchIndex]) {
    self.query = query
    self.indexes = indexes
  }

  /// The best first. One that lacks a word is among them only if it is nearly as good as the best.
  var hits: [Hit] {
    let found = indexes.map { index in query.terms.map { weights(of: $0, in: index) } }
    let total = Double(indexes.reduce(1) { $0 + $1.rowCount })
    let rarities = query.terms.indices.map { term in
      (query.terms[term].isOptional ? 0.4 : 1)
        * log(1 + total / Double(found.reduce(1) { $0 + $1[term].count { $0 >= Self.telling } }))
    }
    let all = indexes.indices.flatMap { hits(in: $0, weights: found[$0], rarities: rarities) }
    let best = all.map(\.score).max() ?? 0
    var ranked = all.filter { !$0.lacksWords || $0.score >= best * 0.6 }.sorted { $0.score > $1.score }
    // Kindred programs, such as two versions of GTK, are not to fill the top with one setting.
    var counts: [String: Double] = [:]
    for place in ranked.indices.prefix(50) {
      let identity = indexes[ranked[place].index][.identity, ranked[place].row]
      ranked[place].score *= pow(0.85, counts[identity, default: 0])
      counts[identity, default: 0] += 1
    }
    return ranked.sorted { $0.score > $1.score }
  }

  private func hits(in number: Int, weights: [[Double]], rarities: [Double]) -> [Hit] {
    let index = indexes[number]
    let about = index[.about].split(separator: " ").map(SearchWord.init)
    let floors = query.terms.map { term -> Double in
      let has: (SearchWord) -> Bool = { word in about.contains { $0.stem == word.stem } }
      return Self.weightOfProgram * (has(term.word) ? 1 : term.synonyms.contains(where: has) ? Self.synonymFactor : 0)
    }
    // What names no program is likeliest to be about the desktop as a whole.
    let general = index[.about].holds(bytesOf: " desktop") ? 0.04 : 0
    let (whole, required) = (rarities.reduce(0, +), query.requiredCount)
    return (0..<index.rowCount).compactMap { row in
      var (sum, strongest, lacking) = (0.0, 0.0, 0)
      for term in weights.indices {
        let weight = max(weights[term][row], floors[term])
        sum += weight * rarities[term]
        guard !query.terms[term].isOptional else { continue }
        strongest = max(strongest, weights[term][row])
        if weight == 0 { lacking += 1 }
      }
      guard weights.isEmpty || strongest > 0,
        lacking == 0 || (lacking * 2 <= required && strongest >= Self.telling)
          || (lacking < required && strongest >= Self.synonymFactor)
      else { return nil }
      let fit = weights.isEmpty ? 0 : sum / whole * pow(0.8, Double(lacking))
      let bonus = strongest < Self.telling ? 0 : bonus(of: row, in: index) + general
      return Hit(index: number, row: row, score: fit * (1 + bonus), lacksWords: lacking > 0)
    }
  }

  /// For a keyword and a title that the query covers, and for a setting that people are likelier to want.
  private func bonus(of row: Int, in index: SearchIndex) -> Double {
    let keywords = index[.keywords, row]
    let phrase = keywords.utf8.split(separator: UInt8(ascii: "|")).map { phrase -> Double in
      let words = Substring(phrase).split(separator: " ").map(query.coverage)
      return words.contains(0) ? 0 : min(1, words.reduce(0, +) / Double(query.requiredCount))
    }
    let title = index[.title, row].split(separator: " ").map(query.coverage)
    let marks = index[.marks, row]
    func worth(_ mark: SearchIndex.Mark, _ value: Double) -> Double { marks.contains(mark.rawValue) ? value : 0 }
    // A keyword that is the whole query says all, however the setting is named.
    let named = phrase.max() == 1 ? 1 : title.reduce(0, +) / Double(max(1, title.count))
    return 0.5 * (phrase.max() ?? 0) + 0.3 * named
      + (keywords.isEmpty ? 0 : 0.15)
      + worth(.isDocumented, 0.08) + worth(.isSet, 0.02) - worth(.isMinor, 0.04)
  }

  /// What a term is worth in each row.
  private func weights(of term: SearchQuery.Term, in index: SearchIndex) -> [Double] {
    var best = [Double](repeating: 0, count: index.rowCount)
    for (column, weight) in Self.weights {
      func note(_ row: Int, _ factor: Double) {
        if row < best.count { best[row] = max(best[row], weight * factor) }
      }
      find(term.word, in: column, of: index, visit: note)
      for synonym in term.synonyms where weight > 0.3 {
        index.columns.find([0x20] + synonym.stem, in: column.rawValue) { row, offset in
          if isForm(of: synonym, at: offset + 1, in: index) { note(row, Self.synonymFactor) }
        }
      }
    }
    return best
  }

  /// Calls `visit` with a factor: 1 for a form of the word, and less for a part of one. A name may also have it cut short.
  private func find(
    _ wanted: SearchWord, in column: SearchIndex.Column, of index: SearchIndex, visit: (Int, Double) -> Void
  ) {
    let isName = column == .key || column == .title
    // A short one counts only at the start of a word.
    let lead: [UInt8] = wanted.stem.count > 3 ? [] : [0x20]
    index.columns.find(lead + wanted.stem, in: column.rawValue) { row, found in
      let offset = found + lead.count
      guard offset > 0, index.columns.bytes[offset - 1] == 0x20 else { return visit(row, isName ? 0.5 : 0.1) }
      visit(row, isForm(of: wanted, at: offset, in: index) ? 1 : lead.isEmpty ? 0.6 : 0.3)
    }
    guard isName, wanted.bytes.count > 4 else { return }
    index.columns.find([0x20] + wanted.bytes.prefix(3), in: column.rawValue) { row, offset in
      if wanted.bytes.starts(with: word(at: offset + 1, in: index).bytes) { visit(row, 0.55) }
    }
  }

  private func isForm(of wanted: SearchWord, at offset: Int, in index: SearchIndex) -> Bool {
    wanted.isForm(of: index.columns.bytes[offset...].prefix { $0 > 0x20 })
  }

  private func word(at offset: Int, in index: SearchIndex) -> SearchWord {
    SearchWord(bytes: Array(index.columns.bytes[offset...].prefix { $0 > 0x20 }))
  }
}
