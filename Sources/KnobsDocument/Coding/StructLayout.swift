/// What the struct behind a file tells a merge about its values. Its paths are shapes.
package struct StructLayout: Equatable, Sendable {
  private let defaults: ConfigValue?
  private let dictionaries: Set<ConfigPath>

  /// For each list whose items have ids, their key.
  package private(set) var idKeys: [ConfigPath: String]

  /// What an `earlier` one knows is kept, since an empty list shows nothing of its items.
  package init(of config: EncodedValue, report: DecodingReport, defaults: ConfigValue?, adding earlier: StructLayout?) {
    self.defaults = defaults
    dictionaries = config.dictionaries.union(earlier?.dictionaries ?? [])
    idKeys = earlier?.idKeys ?? [:]
    for case (let path, let key?) in report.lists.lazy.map({ ($0.key, $0.value.idKey) }) { idKeys[path.shape] = key }
  }

  /// What a place stands for while the file lacks it. A struct's fields have their own defaults; a collection is whole.
  package func valueIfAbsent(at path: ConfigPath) -> ConfigValue? {
    guard !path.isInItem, let value = defaults?[path] else { return nil }
    return value.table == nil || dictionaries.contains(path) ? value : .emptyTable
  }
}
