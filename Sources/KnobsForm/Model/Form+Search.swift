import KnobsDocument

extension Form {
  /// A setting that a search has found.
  package struct Match {
    package let setting: any Setting
    /// As in "Page › Group".
    package let place: String
    package let score: Int

    /// The better first, and those that are as good in the order that they have.
    package static func isBetter(_ left: Match, than right: Match) -> Bool {
      left.score > right.score
    }
  }

  /// The word that stands for the settings which the file sets.
  package static let changed: String = "@changed"
  /// They are not looked for beside other words, so that a query can be a phrase.
  private static let fillers: Set<Substring> = [
    "a", "an", "the", "in", "on", "of", "to", "for", "with", "by", "when",
  ]

  /// The settings that have every word of `query`, the best first.
  ///
  /// It looks at titles, descriptions, keys, values and choices, but never at a secret.
  /// With `forgiving`, a setting may lack one of the words if its help is a manual's.
  package func matches(_ query: String, forgiving: Bool = false) -> [Match] {
    let all = query.lowercased().split(whereSeparator: \.isWhitespace)
    let typed = all.filter { $0 != Self.changed }
    let telling = typed.filter { !Self.fillers.contains($0) }
    let words = (telling.isEmpty ? typed : telling).map(SearchWord.init)
    let matches = outline.flatMap { group in
      let place = SearchText(title: group.title)
      let floors = words.map { place.weight(of: $0).map { min($0, SearchText.Weight.place) } }
      return group.settings.compactMap { setting -> Match? in
        guard typed.count == all.count || setting.isSet else { return nil }
        let mayLackOne = forgiving && words.count > 1 && setting.searchText.isFromManual
        let spare = mayLackOne ? 1 : 0
        let score = Self.score(of: setting, for: words, atLeast: floors, lacking: spare)
        return score.map { Match(setting: setting, place: group.title, score: $0) }
      }
    }
    return matches.sorted(by: Match.isBetter)
  }

  /// The matches in groups by their place. The good ones come first, so a place may have two groups.
  package func search(_ query: String) -> [Group] {
    var matches = matches(query)
    // Nobody can know the words of a manual beforehand.
    if matches.isEmpty { matches = self.matches(query, forgiving: true) }
    let best = matches.first?.score ?? 0
    let good = matches.prefix { $0.score * 3 >= best * 2 }
    let tiers = matches.count > Page.screenful / 4 ? [good, matches[good.endIndex...]] : [matches[...]]
    return tiers.flatMap { tier in
      let grouped = Dictionary(grouping: tier, by: \.place)
      return tier.map(\.place).withoutRepeats().map { place in
        Group(title: place, settings: grouped[place]?.map(\.setting) ?? [])
      }
    }
  }

  /// Steps that each make one setting ready to be searched, for a window to take while it has nothing else to do.
  package var searchPreparations: AnyIterator<Void> {
    var pages = pages[...]
    var settings: ArraySlice<any Setting> = []
    return AnyIterator {
      if let setting = settings.popFirst() {
        _ = setting.searchText
      } else {
        guard let page = pages.popFirst() else { return nil }
        settings = page.outline.flatMap(\.settings)[...]
      }
      return ()
    }
  }

  /// Of two documented settings that have the words alike, that with the shorter title is the more basic one.
  private static func score(
    of setting: any Setting, for words: [SearchWord], atLeast floors: [Int?], lacking spare: Int
  ) -> Int? {
    guard !words.isEmpty else { return 0 }
    let text = setting.searchText
    var (score, lacking) = (0, 0)
    for (word, floor) in zip(words, floors) {
      let weight = max(text.weight(of: word) ?? 0, floor ?? 0)
      if weight == 0 { lacking += 1 }
      guard lacking <= spare else { return nil }
      score += weight
    }
    return setting.keyPath == nil ? score - min(text.titleEnd, 50) : score
  }
}
