import KnobsDocument
import KnobsGLib
import KnobsPrograms
import KnobsStore

/// Searches the settings of many sources at once.
///
/// Those whose index is in the cache can be searched from the start. The others are read all at once for a command, and
/// between keystrokes for a window.
@MainActor
package final class SettingSearch {
  @MainActor
  package struct Match {
    fileprivate let index: SearchIndex
    fileprivate let row: Int

    package var source: SearchSource { index.source }
    /// The ID of the program that reads its file.
    package var program: String? { index[.family].isAbsolutePath ? nil : index[.family] }
    /// That of the program, or else of the file.
    package var sourceName: String { index[.name] }
    package var icons: [String] { index[.icons].lines.filter { !$0.isEmpty } }

    package var key: String { index[.shownKey, row] }
    package var title: String { index[.shownTitle, row] }
    /// As in "Page › Group".
    package var place: String { index[.shownPlace, row] }
    package var help: String? { Optional(index[.shownHelp, row]).flatMap { $0.isEmpty ? nil : $0 } }
    package var isSet: Bool { index.has(.isSet, in: row) }
  }

  /// So many manuals are on their way while a source is read. All at once would crowd out that.
  private static let readAhead: Int = 4

  /// How many sources are still to be read.
  package let unreadCount: Observable<Int> = Observable(0)

  private let cache: SearchCache?
  private let order: [SearchSource: Int]
  private var indexes: [SearchIndex] = []
  private var unread: [SearchSource] = []
  private var opened: [SearchSource: (session: FileSession?, stamper: ([String]) -> String)] = [:]
  private let timer: OneShotTimer = OneShotTimer()
  private var isReading: Bool = false

  /// Of all that can be found.
  package init() {
    let cache = SearchCache()
    let sources = cache.sources
    (self.cache, order) = (cache, Dictionary(zip(sources, 0...)) { first, _ in first })
    for source in sources {
      if let index = cache.index(of: source) { indexes.append(index) } else { unread.append(source) }
    }
    unreadCount <~ unread.count
  }

  /// Of one file, whose manual has been read.
  package init(in session: FileSession) {
    let source = SearchSource(path: session.file.path, program: session.profile?.id)
    (cache, order) = (nil, [:])
    indexes = [SearchIndexBuilder(for: source, in: session).finish { _ in "" }]
  }

  /// Blocks until all is read.
  package func readAll() {
    while let source = unread.first {
      let session = session(ofNext: source)
      session?.manual.read()
      finish(source, by: session.map { SearchIndexBuilder(for: source, in: $0) })
    }
  }

  /// Goes on reading while the main loop has nothing else to do.
  package func startReading() {
    guard !isReading else { return }
    isReading = true
    readNext()
  }

  private func readNext() {
    timer.schedule(milliseconds: 1) { [weak self] in
      guard let self, let source = unread.first else { return }
      let session = session(ofNext: source)
      guard session?.manual.isRead.value != false else { return readNext() }
      let builder = session.map { SearchIndexBuilder(for: source, in: $0) }
      timer.take(AnyIterator { builder?.takeStep() == true ? () : nil }) { [weak self] in
        self?.finish(source, by: builder)
        self?.readNext()
      }
    }
  }

  /// The best first, and each setting once. The ID of a program among the words narrows the search to that one.
  package func matches(_ query: String, limit: Int = .max) -> [Match] {
    let words = query.lowercased().split(whereSeparator: \.isWhitespace).map(String.init)
    func names(_ word: String, _ index: SearchIndex) -> Bool {
      let isKindred = index[.family].hasPrefix(word + "-") || index[.family] == word + "d"
      return index[.family] == word || (isKindred && indexes.contains { $0[.family] == word })
    }
    let named = indexes.filter { index in words.contains { names($0, index) } }
    let rest = words.filter { word in !named.contains { names(word, $0) } }
    let narrowed = named.isEmpty ? [] : matches(SearchQuery(rest), in: named, limit: limit)
    let all = SearchQuery(words)
    return narrowed.isEmpty && !all.terms.isEmpty ? matches(all, in: indexes, limit: limit) : narrowed
  }

  private func matches(_ query: SearchQuery, in indexes: [SearchIndex], limit: Int) -> [Match] {
    let families = indexes.map { $0[.family] }
    var (seen, matches) = (Set<[String]>(), [Match]())
    for hit in SearchScorer(for: query, in: indexes).hits where matches.count < limit {
      let index = indexes[hit.index]
      if seen.insert([families[hit.index], index[.identity, hit.row]]).inserted {
        matches.append(Match(index: index, row: hit.row))
      }
    }
    return matches
  }

  /// Nil for a file that cannot be opened. No secret is shown, whatever the user's preference.
  private func session(ofNext source: SearchSource) -> FileSession? {
    for next in unread.prefix(Self.readAhead) where opened[next] == nil {
      let stamper = cache?.stamper(for: next) ?? { _ in "" }
      let profile = next.program.flatMap { Catalogue.shared[$0] }
      let session = (try? Workspace(preferences: OwnSettings.defaults).open(ConfigFile(next.path), program: profile))?
        .session
      session?.manual.startReading()
      opened[next] = (session, stamper)
    }
    return opened[source]?.session
  }

  private func finish(_ source: SearchSource, by builder: SearchIndexBuilder?) {
    guard let stamper = opened.removeValue(forKey: source)?.stamper else { return }
    let index = builder?.finish(stamp: stamper) ?? SearchIndex(emptyFor: source, stamp: stamper([]))
    cache?.store(index)
    indexes.insert(index, at: indexes.firstIndex { order[$0.source] ?? 0 > order[source] ?? 0 } ?? indexes.count)
    unread.removeFirst()
    unreadCount <~ unread.count
  }
}
