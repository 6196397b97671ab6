import Glibc
import KnobsDocument
import KnobsGLib
import KnobsStore

/// That an entry takes a file for one of its own, and how firmly.
struct FileClaim {
  /// These names are any program's.
  private static let commonNames: Set<String> = [
    "config", "conf", "profile", "settings", "user.ini", "config.ini", "settings.ini",
  ]

  let id: String
  let isShipped: Bool
  /// Whether the entry names this very file, so that no content can veto it.
  let isOwner: Bool
  /// Whether the file must also have the entry's signature.
  let needsSignature: Bool
  /// Greater is more specific: a whole name, then an ending, and then more plain characters, from the last name back.
  private let rank: [Int]

  /// Nil if the record does not fit.
  init?(_ record: CatalogueIndex.Record, isShipped: Bool, on spellings: [NormalizedPath], realPath: String) {
    id = record.id
    self.isShipped = isShipped
    needsSignature = record.kind == .neighbours
    let namesFile = record.kind == .file || record.kind == .fileAndPattern
    isOwner = namesFile && Self.file(record.text, is: realPath)
    guard isOwner || record.kind != .file else { return nil }
    let text = namesFile ? Self.pattern(forFile: record.text, of: id) : record.text.lowercased()
    let pattern = PathPattern(text)
    let isAnchored = needsSignature || !Self.commonNames.contains(text)
    guard isOwner || (isAnchored && spellings.contains { pattern.matches(endOf: $0.names) }) else { return nil }
    let name = pattern.names.last ?? ""
    let holds = [isOwner, !name.utf8.contains { $0.isOne(of: "*?[") }, !name.hasSuffix("*")]
    rank = holds.map { $0 ? 1 : 0 } + pattern.names.reversed().map { $0.utf8.count { !$0.isOne(of: "*?") } }
  }

  func outranks(_ other: FileClaim) -> Bool {
    rank == other.rank ? !isShipped && other.isShipped : other.rank.lexicographicallyPrecedes(rank)
  }

  /// Whether one of an entry's `files` is the one at a path without links.
  static func file(_ pattern: String, is realPath: String) -> Bool {
    guard let path = pattern.expandingVariables else { return false }
    if path.utf8.contains(UInt8(ascii: "*")) { return fnmatch(path, realPath, FNM_PATHNAME) == 0 }
    return ConfigFile(path).realPath == realPath
  }

  /// Its name if that has the program's in it, and else that with its folder.
  private static func pattern(forFile file: String, of id: String) -> String {
    let names = NormalizedPath(file).names
    let isTelling = names.last?[0].holds(bytesOf: id.lowercased()) == true
    let isInHome = names.count == 2 && ["~", "$home"].contains(names[0][0])
    return isInHome ? names[1].last ?? "" : Array(names.suffix(isTelling ? 1 : 2).map { $0[0] }).joined(separator: "/")
  }
}
