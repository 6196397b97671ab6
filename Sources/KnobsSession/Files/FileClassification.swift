import KnobsDocument
import KnobsPrograms
import KnobsStore

/// Which program a file belongs to, and which grammar it has.
@MainActor
struct FileClassification {
  let format: ConfigFormat
  /// Nil also where the file is read in another format than its program's.
  let profile: Profile?

  /// `format` and `program` override what would be found out.
  init(of source: any Backend, format chosen: ConfigFormat?, program: Profile?) throws(StoreError) {
    let paths = [source.path, source.identity]
    let owner = program ?? ProfileRegistry.shared.owner(of: source.identity)
    format = if let known = chosen ?? owner?.format { known } else { try Self.format(of: source, at: paths) }
    let candidate = owner ?? ProfileRegistry.shared.profile(recognising: paths.flatMap(NormalizedPath.spellings))
    profile = candidate?.format ?? format == format ? candidate : nil
  }

  private static func format(of source: any Backend, at paths: [String]) throws(StoreError) -> ConfigFormat {
    let named = KnownFiles.format(ofPaths: paths)
    if let named, named != .env { return named }
    let history = source.history
    let bytes = try source.read() ?? history.numbers.last.flatMap { try? history.read($0).bytes }
    let likeliest = FormatDetector.format(of: bytes ?? [])
    // A file of variables is read as dotenv libraries do, unless it has what only a shell understands.
    if let named { return likeliest == .shell ? .shell : named }
    if let likeliest { return likeliest }
    if bytes != nil { return .foreign(.nothing) }
    throw StoreError(.unreadable, file: source.name, SessionError.unknownFormat)
  }
}
