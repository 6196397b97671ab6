import KnobsDocument
import KnobsStore

/// The changes in the histories of all sources, the latest first.
package struct Timeline: Sendable {
  package struct Record: Sendable {
    /// The identity of the source.
    package let source: String
    package let version: History.Version
    fileprivate let moment: Int
  }

  /// What one change did to one source.
  package struct Part: Hashable, Sendable {
    package let source: String
    package let version: Int
    package let keys: [String]
  }

  /// One change, which may have been made to several sources at once.
  package struct Entry: Equatable, Sendable {
    package let latest: History.Version
    package let parts: [Part]
  }

  package let records: [Record]

  /// Reads at most `limit` versions of each history. What a source had at first is no change.
  package init(since: Int = .min, limit: Int = .max) {
    let all = History.all.flatMap { history in
      let versions = history.numbers.reversed().lazy.filter { $0 > 1 }.compactMap { try? history.version($0) }
      return versions.filter { !$0.isTemplate && $0.time >= since }.prefix(limit).map {
        Record(source: history.target, version: $0, moment: history.moment(of: $0.number))
      }
    }
    func order(_ record: Record) -> (Int, Int, Int) { (record.version.time, record.moment, record.version.number) }
    records = all.sorted { order($0) > order($1) }
  }

  /// A plan that has failed midway, and was taken back, is none.
  package var entries: [Entry] {
    let batches = Dictionary(grouping: records.filter { $0.version.batch != nil }, by: \.version.batch)
    var seen: Set<String> = []
    return records.compactMap { record in
      guard record.version.batch.map({ seen.insert($0).inserted }) != false else { return nil }
      let batch = batches[record.version.batch] ?? [record]
      let parts = batch.reversed().map { Part(source: $0.source, version: $0.version.number, keys: $0.version.keys) }
      let isWhole = Set(parts.map(\.source)).count == parts.count
      return isWhole ? Entry(latest: record.version, parts: parts) : nil
    }
  }
}
