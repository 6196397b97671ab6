import CGLib
import KnobsDocument
import KnobsGLib

/// The schemas that have a place in the store, as one tree of tables. A key's path is its schema's ID and then its name.
package struct InstalledSchemas: Sendable {
  /// Sorted by ID.
  private(set) var all: [Schema] = []
  private var byPath: [ConfigPath: Schema] = [:]
  /// The paths of the schemas, and of all tables around them.
  private var tables: Set<ConfigPath> = [.root]

  /// With a `scope`, it has only those that this key may lie in or lead to. Nil if GIO is not installed.
  package init?(around scope: ConfigPath? = nil) {
    guard let gio = GIO.functions else { return nil }
    guard let source = gio.g_settings_schema_source_get_default() else { return }
    var list: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?
    gio.g_settings_schema_source_list_schemas(source, 1, &list, nil)
    let wanted = (scope?.keys ?? []).map { $0.withoutBrackets + "." }.joined().utf8
    let ids = [String](taking: list).filter { zip(wanted, ($0 + ".").utf8).allSatisfy(==) }
    for id in ids.sorted() {
      guard let schema = gio.g_settings_schema_source_lookup(source, id, 1) else { continue }
      let path = id.split(separator: ".").reduce(ConfigPath.root) { outer, name in
        byPath[outer]?.path(ofInner: String(name)) ?? outer.appending(.key(String(name)))
      }
      add(Schema(schema, at: path, gio: gio), within: scope)
    }
  }

  subscript(path: ConfigPath) -> Schema? { byPath[path] }

  func isTable(_ path: ConfigPath) -> Bool { tables.contains(path) }

  /// The key that a path is, or leads into.
  func key(along path: ConfigPath) -> SchemaKey? {
    path.steps.indices.firstNonNil { index in
      path.steps[index].key.flatMap { byPath[ConfigPath(path.steps[..<index])]?.key(named: $0) }
    }
  }

  /// Each member of a document's values that is no table of this tree, with its key if there is such a one.
  func members(of values: ConfigValue, at path: ConfigPath = .root) -> [(
    path: ConfigPath, value: ConfigValue, key: SchemaKey?
  )] {
    guard isTable(path), let table = values.table else {
      return [(path, values, path.lastKey.flatMap { byPath[path.parent]?.key(named: $0) })]
    }
    return table.flatMap { members(of: $0.value, at: path.appending(.key($0.key))) }
  }

  private mutating func add(_ schema: Schema, within scope: ConfigPath?) {
    // A schema may have itself for a child.
    guard byPath[schema.path] == nil, schema.path.steps.count < ConfigValue.depthLimit / 4 else { return }
    all.append(schema)
    byPath[schema.path] = schema
    tables.formUnion(sequence(first: schema.path) { $0.isRoot ? nil : $0.parent })
    guard scope?.parent != schema.path else { return }
    for child in schema.relocatableChildren { add(child, within: scope) }
  }
}
