import Glibc
import KnobsDocument
import KnobsGLib
import KnobsPrograms
import KnobsStore
import KnobsText

/// The list of sources and their indexes, in the XDG cache, for the user alone. Losing them costs only time.
///
/// Each holds for as long as the files that it was made from, and all that is installed, stay the same.
@MainActor
struct SearchCache {
  private enum ListColumn: Int, CaseIterable {
    case stamp, dependencies, paths, programs, choices
  }

  /// Each language has its own.
  private let folder: String
  private let installation: String

  init() {
    let language = [String(borrowing: setlocale(LC_MESSAGES, nil)), Environment["LANGUAGE"], tr("Off")]
    folder = "\(Folders.cache)/knobs/search/\(language.description.digest)"
    let knobs = (destination(ofLink: "/proc/self/exe") ?? "").folder
    let files = [knobs + "/knobs", knobs + "/knobs-cli"] + SchemaCache.dependencies + Catalogue.shared.dependencies
    let variables = Catalogue.shared.variables.map { $0 + "=" + Environment[$0] }
    installation = Self.stamp(of: files, and: variables.joined(separator: "\n"))
  }

  var sources: [SearchSource] {
    let file = ConfigFile(private: folder + "/sources")
    if let bytes = try? file.read(), case let stored = TextColumns(bytes: bytes, count: ListColumn.allCases.count),
      stored[ListColumn.stamp.rawValue, 0]
        == Self.stamp(of: stored[ListColumn.dependencies.rawValue], and: installation)
    {
      return stored[ListColumn.paths.rawValue].enumerated().map { row, path in
        let program = stored[ListColumn.programs.rawValue, row]
        return SearchSource(
          path: path, program: program.isEmpty ? nil : program, choices: stored[ListColumn.choices.rawValue, row])
      }
    }
    // The cache may lie in a folder that is watched.
    _ = Folders.makeForUser(folder, isPrivate: true)
    let (sources, dependencies) = SearchSource.all()
    let stamp = Self.stamp(of: dependencies, and: installation)
    let columns = [
      [stamp], dependencies, sources.map(\.path), sources.map { $0.program ?? "" }, sources.map(\.choices),
    ]
    try? file.replace(with: TextColumns(columns).bytes)
    let wanted = Set(sources.map(name) + ["sources"])
    for name in Folders.names(in: folder) where !wanted.contains(name) && !name.hasPrefix(".") {
      unlink(folder + "/" + name)
    }
    return sources
  }

  /// Nil if there is none that still holds.
  func index(of source: SearchSource) -> SearchIndex? {
    guard let bytes = try? file(of: source).read() else { return nil }
    let index = SearchIndex(
      source: source, columns: TextColumns(bytes: bytes, count: SearchIndex.Column.allCases.count))
    let dependencies = index.columns[SearchIndex.Column.dependencies.rawValue]
    return index[.stamp] == stamper(for: source)(dependencies) ? index : nil
  }

  /// Makes the stamp of an index from its dependencies. The source itself counts as it is now, before it is read.
  func stamper(for source: SearchSource) -> (_ dependencies: [String]) -> String {
    let own = Self.stamp(of: [source.path], and: installation + (source.program ?? "") + source.choices)
    return { Self.stamp(of: $0, and: own) }
  }

  func store(_ index: SearchIndex) {
    try? file(of: index.source).replace(with: index.columns.bytes)
  }

  private func name(of source: SearchSource) -> String { source.path.digest }
  private func file(of source: SearchSource) -> ConfigFile { ConfigFile(private: folder + "/" + name(of: source)) }

  private static func stamp(of files: [String], and text: String) -> String {
    (files.flatMap(fileVersion).withUnsafeBytes(Array.init) + text.utf8).digest
  }
}
