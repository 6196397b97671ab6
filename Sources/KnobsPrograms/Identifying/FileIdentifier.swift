import Glibc
import KnobsDocument
import KnobsGLib
import KnobsStore

/// Finds out from the catalogue which program reads a file, and in which format.
package struct FileIdentifier {
  package struct Identity {
    /// Nil where the entry leaves that to the content.
    package var format: ConfigFormat?
    /// Nil where only the format is known.
    package var profile: Profile?
    /// That of the entry which has given the format, whether or not that is a program's.
    package var entryID: String?

    package init(format: ConfigFormat? = nil, profile: Profile? = nil, entryID: String? = nil) {
      self.entryID = entryID
      self.format = format
      self.profile = profile
    }
  }

  private let catalogue: Catalogue
  private let indexes: [CatalogueIndex]

  package init(_ catalogue: Catalogue = .shared) {
    self.catalogue = catalogue
    indexes = catalogue.indexes
  }

  /// `content` is asked for only if it could veto a claim. It is nil for a file that does not exist.
  package func identity(of path: String, realPath: String, content: () -> [UInt8]?) -> Identity {
    let claimed = identity(among: claims(on: path, realPath: realPath), content: content)
    guard claimed.profile == nil, claimed.format.map(\.isOpenToDoubt) != false else { return claimed }
    let linked = identity(among: ownersThroughLinks(of: realPath), content: content)
    if linked.profile != nil || linked.format != nil { return linked }
    guard claimed.format?.foreignReason == nil else { return claimed }
    return includer(of: path, realPath: realPath, content: content) ?? claimed
  }

  /// The program that goes by this name, whatever the file holds.
  package func program(named path: String, realPath: String) -> Profile? {
    claims(on: path, realPath: realPath).firstNonNil { $0.needsSignature ? nil : program(of: $0) }
  }

  /// The `format` of the entry that claims a name most firmly; empty if it has none.
  package func formatName(of path: String) -> String? {
    claims(on: path, realPath: path).first { !$0.needsSignature }.flatMap(formatName)
  }

  /// The files that the entries name.
  package var namedFiles: [String] {
    indexes.flatMap { $0.records(of: .file, .fileAndPattern) }.compactMap(\.text.expandingVariables)
  }

  private func identity(among claims: [FileClaim], content: () -> [UInt8]?) -> Identity {
    var identity = Identity()
    // An ending such as .ini names no reader, so it gives way to any claim that does.
    for claim in claims
    where identity.format == nil || (identity.format?.traits.hasUnknownReader == true && identity.profile == nil) {
      if claim.needsSignature, catalogue[claim.id]?.hasSignature(content() ?? []) != true { continue }
      let profile = program(of: claim)
      guard let claimed = profile?.format ?? formatName(of: claim).flatMap(catalogue.format(claimedAs:)) else {
        identity.profile = identity.profile ?? profile
        continue
      }
      let isCertain = (claim.isOwner && profile != nil) || !claimed.traits.isTextual
      guard let format = isCertain ? claimed : FormatDetector.format(of: content() ?? [], claimedAs: claimed) else {
        continue
      }
      identity = Identity(format: format, profile: identity.profile ?? profile, entryID: claim.id)
    }
    return identity
  }

  /// The firmest first, and one for each entry.
  private func claims(on path: String, realPath: String) -> [FileClaim] {
    let paths = [path, realPath].uniqued()
    let (sieve, spellings) = (PatternSieve(paths: paths), paths.flatMap(NormalizedPath.spellings))
    let claims = records { index in
      index.records(of: .pattern, .neighbours) { sieve.mayMatch($1) }
        + index.records(of: .file, .fileAndPattern) { sieve.mayMatch($1.tellingEnd(for: $0)) }
    }
    .compactMap { FileClaim($0.record, isShipped: $0.isShipped, on: spellings, realPath: realPath) }
    return claims.sorted { $0.outranks($1) }.uniqued { [$0.id, "\($0.needsSignature)"] }
  }

  /// The entries one of whose files is a link to this one, or lies in a folder that is one.
  private func ownersThroughLinks(of realPath: String) -> [FileClaim] {
    guard let target = FileNumber(of: realPath) else { return [] }
    var paths = PathExpander()
    return records { $0.records(of: .file, .fileAndPattern) { paths.fileNumber(of: $1) == target } }
      .compactMap { FileClaim($0.record, isShipped: $0.isShipped, on: [], realPath: realPath) }
  }

  /// The program whose main file lies in a folder above this one, and includes it.
  private func includer(of path: String, realPath: String, content: () -> [UInt8]?) -> Identity? {
    let sieve = PatternSieve(paths: [path, realPath])
    let candidates = records { $0.records(of: .fileWithIncludes) { sieve.mayMatch($1.folderName) } }
    let folders = [path, realPath].flatMap {
      sequence(first: $0.withoutDotNames.folder) { $0 == "/" ? nil : $0.folder }
    }
    let foldersByName = Dictionary(grouping: folders.uniqued(), by: NormalizedPath.bareName)
    return candidates.firstNonNil { record, _ in
      let mains = mainFiles(like: record.text, in: foldersByName)
      guard !mains.isEmpty, let profile = catalogue[record.id], let format = profile.format,
        let files = ProgramFiles(around: ConfigFile(realPath), format: format, entry: profile),
        mains.contains(where: files.isRead),
        FormatDetector.format(of: content() ?? [], claimedAs: format) == format
      else { return nil }
      return Identity(format: format, profile: profile)
    }
  }

  /// The program's own file, and the copies of it in folders of the same name.
  private func mainFiles(like pattern: String, in foldersByName: [String: [String]]) -> [String] {
    guard let usual = pattern.expandingVariables else { return [] }
    let folders = foldersByName[NormalizedPath.bareName(of: usual.folder), default: []]
    return folders.map { $0 + "/" + usual.fileName }.filter(fileExists)
  }

  /// Those of the shipped entries count only if the user has no profile of their ID.
  private func records(_ select: (CatalogueIndex) -> [CatalogueIndex.Record])
    -> [(record: CatalogueIndex.Record, isShipped: Bool)]
  {
    let own = indexes.count > 1 ? indexes[0] : nil
    let shipped = select(.shipped).filter { own?.entry($0.id) == nil }
    return (own.map(select) ?? []).map { ($0, false) } + shipped.map { ($0, true) }
  }

  private func formatName(of claim: FileClaim) -> String? {
    (claim.isShipped ? .shipped : indexes[0]).entry(claim.id)?.text
  }

  private func program(of claim: FileClaim) -> Profile? {
    let isProgram =
      !claim.isShipped
      || !CatalogueIndex.shipped.records(of: .program) { id, _ in id.elementsEqual(claim.id.utf8) }.isEmpty
    return isProgram ? catalogue[claim.id] : nil
  }
}

extension ConfigFormat {
  /// Whether a program that is known to read the file would tell more.
  fileprivate var isOpenToDoubt: Bool { traits.hasUnknownReader || foreignReason == .name }
}

extension CatalogueIndex.Text {
  /// Of a file's path, the name of its folder.
  fileprivate var folderName: Self {
    let end = lastIndex(of: UInt8(ascii: "/")) ?? 0
    return Self(rebasing: self[(self[..<end].lastIndex(of: UInt8(ascii: "/")) ?? 0)..<end])
  }

  /// Of a file's path, the end that any file must have which is claimed by it.
  fileprivate func tellingEnd(for id: Self) -> Self {
    let name = lastIndex(of: UInt8(ascii: "/")) ?? 0
    let hasID = (name..<count).contains { self[$0...].starts(with: id) { $0 | 0x20 == $1 | 0x20 } }
    return Self(rebasing: self[(hasID ? name : self[..<name].lastIndex(of: UInt8(ascii: "/")) ?? 0)...])
  }
}
