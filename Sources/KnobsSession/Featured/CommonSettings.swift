import KnobsDescription
import KnobsDocument
import KnobsForm
import KnobsPrograms

/// Makes the settings of a program's Common page from the rows that its profile has.
@MainActor
package final class CommonSettings {
  package let groups: [(title: String, rows: [(title: String, row: CommonRow)])]
  private let session: FileSession
  private var featured: FeaturedSettings?

  /// Nil for a file that has none of them, unless it is its program's main one.
  package init?(of session: FileSession) {
    guard let groups = session.descriptions?.commonGroups, !groups.isEmpty else { return nil }
    let values = session.store.state.value.values
    let isAnySet = groups.flatMap(\.rows).flatMap(\.row.keys).contains { !$0.isRoot && values[$0] != nil }
    guard session.isMainFile || isAnySet else { return nil }
    (self.groups, self.session) = (groups, session)
  }

  /// Nil for a row that is no setting of the file, and for one that a version of the program lacks.
  package func setting(for row: CommonRow, titled title: String, in group: String) -> (any Setting)? {
    guard let model = session.store.model as? FileModel, ![.identities, .program, .page].contains(row.kind) else {
      return nil
    }
    let featured = featured.flatMap { $0.model === model ? $0 : nil } ?? FeaturedSettings(of: model)
    self.featured = featured
    let source = ConfigSource(store: session.store, session: session)
    let keys = row.keys.compactMap { $0.isRoot ? $0 : try? source.resolve($0) }
    guard let key = keys.dropLast().first(where: featured.knows) ?? keys.last else { return nil }
    guard !row.needsKey || source.value(at: key) != nil else { return nil }
    var own = row.description(titled: title, isTextual: session.store.document.format.traits.isTextual)
    let id = group + "\n" + title
    guard let projection = row.projection else {
      return key.isRoot ? nil : featured.setting(at: key, describedAs: own, id: id)
    }
    let parts = row.projectedKeys(at: key).compactMap { try? source.resolve($0) }
    guard !parts.contains(.root), parts.count == (row.kind == .scheme ? ColorSchemes.keyCount : 1) else { return nil }
    // Such a row shows its part as plain text.
    guard !parts.contains(where: { model.setting(at: $0)?.isSecret == true }) else { return nil }
    if row.kind == .scheme { own.expectedKind = .choice(ColorSchemes.choices) }
    return featured.setting(projecting: parts, by: projection, describedAs: own, id: id)
  }
}
