import CLibc
import Glibc
import KnobsDocument

/// What it takes to find the entries for a file without reading any of them: a run of records, each of which is a kind,
/// an ID and a text, with a NUL after the last two.
struct CatalogueIndex: Sendable {
  enum Kind: UInt8 {
    /// Each entry has one of these two, with the name of its format.
    case entry = 0x45  // E
    case entryWithDialect = 0x44  // D
    /// With its commands, one in each line.
    case program = 0x50  // P
    case includes = 0x49  // I
    case file = 0x66  // f
    /// A file whose name also counts elsewhere, since the entry has no patterns.
    case fileAndPattern = 0x46  // F
    case pattern = 0x6D  // m
    case neighbours = 0x6E  // n
    case fileWithIncludes = 0x69  // i
  }

  struct Record {
    let kind: Kind
    let id: String
    let text: String
  }

  typealias Text = UnsafeBufferPointer<UInt8>

  static let shipped: CatalogueIndex = CatalogueIndex(bytes: ShippedEntries.index.withUTF8Buffer(Array.init))

  let bytes: [UInt8]

  /// Only those that are wanted are made into strings.
  func records(of kinds: Kind..., where isWanted: (_ id: Text, _ text: Text) -> Bool = { _, _ in true }) -> [Record] {
    bytes.withUnsafeBufferPointer { all in
      var (records, start) = ([Record](), 0)
      while let id = Self.field(at: start + 1, in: all), let text = Self.field(at: start + id.count + 2, in: all) {
        if let kind = Kind(rawValue: all[start]), kinds.contains(kind), isWanted(id, text) {
          records.append(Record(kind: kind, id: String(utf8: id), text: String(utf8: text)))
        }
        start += id.count + text.count + 3
      }
      return records
    }
  }

  func entry(_ id: String) -> Record? {
    records(of: .entry, .entryWithDialect) { own, _ in own.elementsEqual(id.utf8) }.first
  }

  private static func field(at start: Int, in all: Text) -> Text? {
    guard start < all.count, let base = all.baseAddress, let end = memchr(base + start, 0, all.count - start) else {
      return nil
    }
    return Text(start: base + start, count: UnsafeRawPointer(end) - UnsafeRawPointer(base + start))
  }
}

extension CatalogueIndex {
  init(of profiles: [Profile]) {
    bytes = profiles.flatMap { profile in
      var records: [(Kind, String)] = [
        profile.dialect == nil ? (.entry, profile.formatName ?? "") : (.entryWithDialect, profile.id)
      ]
      if profile.isProgram { records.append((.program, profile.commands.joined(separator: "\n"))) }
      if profile.hasIncludes { records.append((.includes, "")) }
      records += profile.files.map { (profile.matches.isEmpty ? .fileAndPattern : .file, $0) }
      records += profile.matches.map { (.pattern, $0) } + profile.neighbours.map { (.neighbours, $0) }
      if profile.hasIncludes { records += profile.files.map { (.fileWithIncludes, $0) } }
      return records.flatMap { [$0.rawValue] + "\(profile.id)\0\($1)\0".utf8 }
    }
  }
}
