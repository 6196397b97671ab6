import Glibc
import KnobsDocument
import KnobsGLib

/// The edits that a window had not saved when it ended, as a ``StoredRecord`` that only the user can read.
package struct StoredDraft: Sendable {
  /// The body is the added lines, and then the base unless the user may not read the file.
  private struct Header: Codable {
    var format: Int = 1
    let file: String
    let time: Int
    /// For each change, its keys.
    let changes: [[String]]
    let refusedTexts: [String: String]
    let spans: [LineChanges.Span]
    let addedSize: Int
    let baseChecksum: String
    let checksum: String
  }

  private static let suffix: String = ".draft"

  let path: String
  /// Seconds since 1970.
  package let time: Int
  let changes: [[ConfigPath]]
  /// What stood in the fields that had refused it.
  package let refusedTexts: [ConfigPath: String]
  private let lines: LineChanges
  private let ownBase: [UInt8]
  private let baseChecksum: String

  /// Where the drafts of a file may lie. The second is for when the state folder takes nothing, and so no save is made.
  static func folders(for source: String) -> [String] {
    [StateFolder.path, Folders.cache + "/knobs"].map { $0 + "/drafts/" + source.digest }
  }

  /// A name that no other window's draft has.
  static func newName() -> String { "\(WallClock.now)-\(UInt32.random(in: 0 ... .max))\(suffix)" }

  /// The oldest first. One that is damaged, or from a later Knobs, is left alone.
  static func all(of source: String) -> [StoredDraft] {
    let paths = folders(for: source).flatMap { folder in
      Folders.names(in: folder) { $0.hasSuffix(suffix) }.map { folder + "/" + $0 }
    }
    return paths.compactMap(StoredDraft.init).sorted { $0.time < $1.time }
  }

  /// The stored form of the way from `base` to `edited`.
  static func bytes(
    of source: String, from base: [UInt8], to edited: [UInt8], changes: [[ConfigPath]],
    refusedTexts: [ConfigPath: String], withBase: Bool
  ) -> [UInt8] {
    let lines = LineChanges(from: base, to: edited)
    let body = lines.addedBytes + (withBase ? base : [])
    let header = Header(
      file: source, time: WallClock.now, changes: changes.map { $0.map(\.description) },
      refusedTexts: Dictionary(refusedTexts.map { ($0.description, $1) }) { $1 }, spans: lines.spans,
      addedSize: lines.addedBytes.count, baseChecksum: base.digest, checksum: body.digest)
    return StoredRecord(header: header, body: body).stored
  }

  private init?(at path: String) {
    guard let stored = try? ConfigFile(path).read(allowance: 2 * ConfigFile.sizeLimit),
      let record = StoredRecord<Header>(stored: stored),
      case (let header, let body) = (record.header, record.body),
      header.format == 1, header.checksum == body.digest, header.addedSize >= 0
    else { return nil }
    self.path = path
    time = header.time
    changes = header.changes.map { $0.compactMap { try? ConfigPath(parsing: $0) } }
    let texts = header.refusedTexts.compactMap { key, text in (try? ConfigPath(parsing: key)).map { ($0, text) } }
    refusedTexts = Dictionary(texts) { $1 }
    lines = LineChanges(spans: header.spans, addedBytes: Array(body.prefix(header.addedSize)))
    ownBase = Array(body.dropFirst(header.addedSize))
    baseChecksum = header.baseChecksum
  }

  package var keys: [ConfigPath] {
    (changes.joined() + refusedTexts.keys.sorted { $0.description < $1.description }).uniqued()
  }

  /// The lines that it has changed or added.
  package var addedText: String { String(decoding: lines.addedBytes, as: UTF8.self) }

  /// The file before and after its edits. Without a base of its own, it looks for that among the `candidates`.
  func texts(among candidates: some Sequence<[UInt8]>) -> (base: [UInt8], edited: [UInt8])? {
    let base = ownBase.digest == baseChecksum ? ownBase : candidates.first { $0.digest == baseChecksum }
    return base.flatMap { base in lines.applied(to: base).map { (base, $0) } }
  }

  func delete() {
    unlink(path)
    rmdir(path.folder)
  }
}
