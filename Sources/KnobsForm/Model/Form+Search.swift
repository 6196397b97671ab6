import KnobsDocument

extension Form {
  /// A match by its place in the outline. Thousands of these are sorted at each keystroke.
  private struct Hit {
    let group: Int
    let row: Int
    let score: Int

    /// Not of the main actor, which a closure would check for at each comparison.
    static func bestFirst(_ hits: [Hit]) -> [Hit] {
      hits.sorted { $0.score > $1.score }
    }
  }

  /// The word that stands for the settings which the file sets.
  package static let changed: String = "@changed"

  /// The settings that have every word of `query`, in groups by their place. The good ones come first, so a place may have
  /// two groups.
  ///
  /// It looks at titles, descriptions, keys, values and choices, but never at a secret.
  package func search(_ query: String) -> [Group] {
    let groups = declaredKeys
    var hits = Self.hits(for: query, in: groups, forgiving: false)
    // Nobody can know the words of a manual beforehand.
    if hits.isEmpty { hits = Self.hits(for: query, in: groups, forgiving: true) }
    hits = withoutRepeats(hits, among: groups)
    let best = hits.first?.score ?? 0
    let good = hits.prefix { $0.score * 3 >= best * 2 }
    let tiers = hits.count > Page.screenful / 4 ? [good, hits[good.endIndex...]] : [hits[...]]
    return tiers.flatMap { Self.gather($0, from: groups) }
  }

  /// Of the two rows that a key may have, the featured one stays, in the place of the better.
  private func withoutRepeats(_ hits: [Hit], among groups: [Group]) -> [Hit] {
    let featuredCount = pages.filter { $0.isFeatured && $0.isSearched }.reduce(0) { $0 + $1.declaredKeys.count }
    guard featuredCount > 0 else { return hits }
    var featured: [ConfigPath: (group: Int, row: Int)] = [:]
    for (number, group) in groups.prefix(featuredCount).enumerated() {
      for (row, setting) in group.settings.enumerated() where setting is FileSetting {
        if let key = setting.key { featured[key] = (number, row) }
      }
    }
    let moved = hits.map { hit in
      guard hit.group >= featuredCount, let place = groups[hit.group].settings[hit.row].key.flatMap({ featured[$0] })
      else { return hit }
      return Hit(group: place.group, row: place.row, score: hit.score)
    }
    return moved.uniqued { $0.group << 32 | $0.row }
  }

  /// One group for each title, in the order of their first hits.
  private static func gather(_ hits: ArraySlice<Hit>, from groups: [Group]) -> [Group] {
    let firstWithTitle = Dictionary(zip(groups.map(\.title), groups.indices)) { first, _ in first }
    let places = groups.map { firstWithTitle[$0.title] ?? 0 }
    var settings = [[any Setting]](repeating: [], count: groups.count)
    var order: [Int] = []
    for hit in hits {
      let place = places[hit.group]
      if settings[place].isEmpty { order.append(place) }
      settings[place].append(groups[hit.group].settings[hit.row])
    }
    return order.map { Group(title: groups[$0].title, settings: settings[$0]) }
  }

  /// With `forgiving`, a setting may lack one of the words if its help is a manual's.
  private static func hits(for query: String, in groups: [Group], forgiving: Bool) -> [Hit] {
    let all = query.lowercased().split(whereSeparator: \.isWhitespace)
    let typed = all.filter { $0 != changed }
    let telling = typed.filter { !SearchWord.fillers.contains($0) }
    let words = (telling.isEmpty ? typed : telling).map(SearchWord.init)
    var hits: [Hit] = []
    for (number, group) in groups.enumerated() {
      let place = SearchText(title: group.title)
      let floors = words.map { place.weight(of: $0).map { min($0, SearchText.Weight.place) } }
      for (row, setting) in group.settings.enumerated() where typed.count == all.count || setting.isSet {
        let mayLackOne = forgiving && words.count > 1 && setting.searchText.isFromManual
        guard let score = score(of: setting, for: words, atLeast: floors, lacking: mayLackOne ? 1 : 0) else { continue }
        hits.append(Hit(group: number, row: row, score: score))
      }
    }
    return Hit.bestFirst(hits)
  }

  /// Steps that each make one setting ready to be searched, for a window to take while it has nothing else to do.
  package var searchPreparations: AnyIterator<Void> {
    var pages = pages.filter(\.isSearched)[...]
    var settings: ArraySlice<any Setting> = []
    return AnyIterator {
      if let setting = settings.popFirst() {
        _ = setting.searchText
      } else {
        guard let page = pages.popFirst() else { return nil }
        settings = page.declaredKeys.flatMap(\.settings)[...]
      }
      return ()
    }
  }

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
    return score - text.lengthPenalty
  }
}
