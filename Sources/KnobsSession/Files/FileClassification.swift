import KnobsDocument
import KnobsGLib
import KnobsPrograms
import KnobsStore

/// Which program a file belongs to, and which grammar it has.
@MainActor
struct FileClassification {
  let format: ConfigFormat
  /// Nil also where the file is read in another format than its program's.
  let profile: Profile?
  /// The entry of the catalogue that knows which other files are read with it, and which lines win.
  let entry: Profile?

  /// `format` and `program` override what would be found out.
  init(of source: any Backend, format chosen: ConfigFormat?, program: Profile?) throws(StoreError) {
    var content: Result<[UInt8]?, StoreError>?
    func read() throws(StoreError) -> [UInt8]? {
      if content == nil { content = Result { () throws(StoreError) in try Self.content(of: source) } }
      return try content?.get()
    }
    var identity = FileIdentifier.Identity(format: program?.format, profile: program)
    if program == nil || (chosen ?? identity.format) == nil {
      identity = FileIdentifier().identity(of: source.path, realPath: source.identity) { (try? read()) ?? nil }
    }
    if let known = chosen ?? identity.format {
      format = known
    } else if let bytes = try read() {
      format = FormatDetector.format(of: bytes, name: source.path.fileName) ?? .foreign(.nothing)
    } else {
      throw StoreError(.unreadable, file: source.name, SessionError.unknownFormat)
    }
    let candidate = program ?? identity.profile
    profile = candidate?.format ?? format == format ? candidate : nil
    let entryID = identity.format == format ? identity.entryID : nil
    let isDialect = format.traits.isTextual && !format.traits.hasUnknownReader
    entry = profile ?? (isDialect ? Catalogue.shared.entryWithIncludes(entryID ?? format.name) : nil)
  }

  /// For a file that is gone, its last version.
  private static func content(of source: any Backend) throws(StoreError) -> [UInt8]? {
    let history = source.history
    return try source.read() ?? history.numbers.last.flatMap { try? history.read($0).bytes }
  }
}
