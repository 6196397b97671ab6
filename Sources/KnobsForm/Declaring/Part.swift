import KnobsDocument

/// A row of a struct that `Root` may or may not have, as loading sees it.
@MainActor
protocol PartRows<Root> {
  associatedtype Root

  var hasSecrets: Bool { get }
  var template: ConfigValue? { get }

  func key(in defaults: Root) -> ConfigPath?
  func placed(in root: Root, defaults: Root, at base: ConfigPath, from source: ListItemFilter) -> [any KeyedRow]
}

/// A struct inside an optional, or the payload of one case of an enum.
@MainActor
final class Part<Root: Codable & Equatable, Value: Codable & Equatable> {
  private let get: (Root) -> Value?
  private let set: (inout Root, Value) -> Void
  private let new: Value
  private var foundKey: ConfigPath?

  /// What a table without keys is read as.
  private lazy var blank: Value = ConfigDecoder.blank(like: new)

  init(get: @escaping (Root) -> Value?, set: @escaping (inout Root, Value) -> Void, new: Value) {
    self.get = get
    self.set = set
    self.new = new
  }

  /// A row of this part as one of `Root`, which is shown while that has the part.
  func lift(_ row: AnyRow<Value>) -> AnyRow<Root> {
    var lifted = AnyRow<Root>(nil) { [self] outer in
      let scope = StructScope<Value>(
        in: outer, defaults: { self.defaults(in: outer.defaults()) },
        key: { self.key(in: outer.defaults()).flatMap { outer.key()?.appending($0) } },
        get: { self.get($0) ?? self.new }, set: { if self.get($0) != nil { self.set(&$0, $1) } })
      return row.setting(in: scope)
    }
    lifted.style = row.style
    lifted.part = Rows(part: self, row: row)
    lifted.showing = [{ [get] in get($0).map(row.isShown) == true }]
    lifted.isOutdated = { [get] setting, root in get(root).map { row.isOutdated(setting, $0) } == true }
    return lifted
  }

  private func defaults(in root: Root) -> Value { get(root) ?? blank }

  /// The table around all that changes when the part's own values do.
  private func key(in defaults: Root) -> ConfigPath? {
    if let foundKey { return foundKey }
    let own = ConfigValue(encoding: new)
    let trees = ([new] + madeUpProbes(around: new).filter { $0 != new }.prefix(1)).compactMap { value in
      var root = defaults
      set(&root, value)
      return ConfigValue(encoding: root)
    }
    let changed = ConfigValue.edits(from: trees.count > 1 ? trees[1] : ConfigValue(encoding: defaults), to: trees.first)
    guard var key = changed.first?.path, let tree = trees.first else { return nil }
    while tree[key] != own, !key.isRoot { key = key.parent }
    foundKey = key.isRoot ? nil : key
    return foundKey
  }

  private struct Rows: PartRows {
    let part: Part
    let row: AnyRow<Value>

    var hasSecrets: Bool { row.hasSecrets }
    var template: ConfigValue? { ConfigValue(encoding: part.new) }

    func key(in defaults: Root) -> ConfigPath? { part.key(in: defaults) }

    func placed(in root: Root, defaults: Root, at base: ConfigPath, from source: ListItemFilter) -> [any KeyedRow] {
      let usual = part.defaults(in: defaults)
      let value = if case .example = source { usual } else { part.get(root) }
      guard let value, let key = key(in: defaults) else { return [] }
      return [row].placed(in: value, defaults: usual, at: base.appending(key), from: source)
    }
  }
}

extension ConfigDecoder {
  /// What a table without keys is read as, where a row adds `new`.
  static func blank<Value: Codable>(like new: Value) -> Value {
    ConfigDecoder().item(.emptyTable, like: new) ?? new
  }

  /// What a table is read as, where a row adds `new`. Nil if it would be withheld.
  func item<Value: Codable>(_ table: ConfigValue, like new: Value) -> Value? {
    var decoding = self
    (decoding.defaults, decoding.ignored) = (nil, [])
    decoding.templates = ConfigValue(encoding: new).map { [ConfigPath([.index(0)]): $0] } ?? [:]
    return (try? decoding.decode(.list([table]), as: [Value].self))?.value.first
  }
}
