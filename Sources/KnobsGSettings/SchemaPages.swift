import KnobsDescription
import KnobsDocument
import KnobsGLib

/// Puts the schemas on pages: one for each part of the desktop that the catalogue names, and then one for each app.
struct SchemaPages {
  /// So many parts of an ID name its app, as in `org.gnome.Calculator`.
  private static let partsOfApp: Int = 3

  /// With patterns for the IDs of their schemas.
  let named: [(title: String, patterns: [String])]

  func pages(of schemas: InstalledSchemas) -> [TableDescription.Page] {
    var rest = schemas.all.filter { !$0.keyNames.isEmpty }
    let parts = named.map { title, patterns in
      let own = patterns.flatMap { pattern in rest.filter { $0.id.matches(anyOf: [pattern]) } }.uniqued(by: \.path)
      rest.removeAll { $0.id.matches(anyOf: patterns) }
      return Self.page(title, of: own)
    }
    let names = Dictionary(InstalledApplication.all.map { ($0.id.lowercased(), $0.name) }) { first, _ in first }
    let byApp = Dictionary(grouping: rest) { schema in
      let parts = schema.path.keys.prefix(Self.partsOfApp).map(\.withoutBrackets)
      let name = names[parts.joined(separator: ".").lowercased() + ".desktop"]
      return name ?? TitleFormatter.readable(parts.last ?? "")
    }
    let apps = byApp.map { Self.page($0, of: $1) }.sorted { $0.title.lowercased() < $1.title.lowercased() }
    // Two pages of one title would be taken for each other.
    let all = (parts + apps).filter { !$0.groups.isEmpty }
    return all.uniqued(by: \.title).map { first in
      TableDescription.Page(title: first.title, groups: all.filter { $0.title == first.title }.flatMap(\.groups))
    }
  }

  /// A group has as much of the end of its ID as tells it from the others.
  private static func page(_ title: String, of schemas: [Schema]) -> TableDescription.Page {
    let groups = schemas.map { schema in
      let names = schema.path.keys.map(\.withoutBrackets)
      let length = (1..<max(2, names.count)).first { length in
        schemas.count { $0.path.keys.suffix(length) == schema.path.keys.suffix(length) } == 1
      }
      return (names.suffix(length ?? names.count).map(TitleFormatter.readable).joined(separator: " › "), schema.path)
    }
    return TableDescription.Page(title: title, groups: groups)
  }
}
