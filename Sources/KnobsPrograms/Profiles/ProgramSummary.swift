import KnobsDocument
import KnobsGLib
import KnobsStore

/// What a list of programs shows of one. Of a shipped entry it takes a fraction of the reading that the whole does.
package struct ProgramSummary: Sendable {
  private static let keys: [String] = ["name", "icon", "command", "files", "creates", "ignored_if", "backend"]
  private static let featuredTables: [String] = ["common", "bindings", "desktop"]

  package let id: String
  package let name: String
  package let iconNames: [String]
  /// That of its file, whether or not this exists.
  package let path: String?
  package let isSystems: Bool
  package let isInFile: Bool
  /// Whether the user has a file for it.
  package let isConfigured: Bool
  /// Those of the tables for featured pages that its profile has.
  package let tables: [String]

  init(of profile: Profile) {
    self.init(profile.id, placedBy: profile, tables: Self.featuredTables.filter(profile.describes))
  }

  init?(ofShipped id: String) {
    guard let text = ShippedEntries.text(of: id), case let parts = EntryParts(Array(text.utf8), keeping: "ignored_if"),
      let all = try? ConfigDocument(bytes: parts.rest, format: .toml).value,
      let places: Profile = try? ConfigDecoder.decodeStrictly(
        .table(ConfigTable(omittingNil: Self.keys.map { ($0, all[.key($0)]) })))
    else { return nil }
    self.init(id, placedBy: places, tables: Self.featuredTables.filter(parts.described.contains))
  }

  private init(_ id: String, placedBy profile: Profile, tables: [String]) {
    (self.id, name, iconNames, self.tables) = (id, profile.name, profile.iconNames, tables)
    (path, isSystems, isInFile) = (profile.file?.path, profile.isSystems, profile.backend == nil)
    isConfigured = !isSystems && path.map(fileExists) == true
  }

  package var profile: Profile? { Catalogue.shared[id] }
}
