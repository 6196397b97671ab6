/// How the values of a file become a `Decodable` type.
///
/// They are laid over `defaults`: structs merge by field, and lists and dictionaries replace whole. A value that cannot
/// be read gives way to its default, and an item or an entry that has one is left out. Each is listed as a problem.
package struct ConfigDecoder {
  enum Strictness {
    case none
    /// A key that is absent reads as empty, and nothing is forgiven.
    case values
    /// Nor is an unknown key, and a single value reads as a list of one.
    case all
  }

  /// How a format without null spells nil.
  package static let nilWord: ConfigValue = .string("@null")

  package var defaults: ConfigValue?
  /// The same without what the system's files say.
  package var appDefaults: ConfigValue?

  /// The format has only text, which is read as the type that is asked for.
  package private(set) var isTextual: Bool = false

  /// A list is one text, with a semicolon after each item.
  private(set) var hasSeparatedLists: Bool = false
  package private(set) var nilValue: ConfigValue = .null

  /// What the rows add as an item or a payload, by `shape`.
  package var templates: [ConfigPath: ConfigValue] = [:]

  /// By `shape` too.
  package var keysWithRows: Set<ConfigPath> = []

  /// The keys and items to read as if the file did not have them.
  package var ignored: Set<ConfigPath> = []

  private(set) var strictness: Strictness = .none
  let requiredKeys: RequiredKeys = RequiredKeys()

  package init(over defaults: ConfigValue? = nil) {
    self.defaults = defaults
  }

  package mutating func use(_ traits: FormatTraits) {
    isTextual = traits.isTextual
    hasSeparatedLists = traits.lists == .separated
    nilValue = traits.hasNull ? .null : Self.nilWord
  }

  package func decode<Value: Decodable>(_ file: ConfigValue, as type: Value.Type = Value.self) throws
    -> (value: Value, decodingReport: DecodingReport)
  {
    let context = DecodingContext(self)
    var root = ValueDecoder(path: .root, file: file, context: context, mode: strictness == .none ? .forgiving : .exact)
    root.defaultValue = defaults.map { DefaultValue(value: $0, source: .store) }
    if file == .emptyTable, defaults != nil { root.file = nil }
    return (try root.read(), context.decodingReport)
  }

  /// Decodes what an encoder has made, so that no key is missing from it. A nil optional is an absent key.
  package static func decode<Value: Decodable>(complete tree: ConfigValue?) throws -> Value {
    try ValueDecoder(path: .root, file: tree, context: DecodingContext(ConfigDecoder()), mode: .exact).read()
  }

  /// Makes up a value, with empty fields for the keys that `tree` lacks. It is not for an app to use.
  package static func makeUp<Value: Decodable>(from tree: ConfigValue) -> Value? {
    var decoding = ConfigDecoder()
    decoding.strictness = .values
    return try? decoding.decode(tree, as: Value.self).value
  }

  /// Decodes a file in one of Knobs' own formats, where nothing is forgiven: not a bad value, nor an unknown key.
  ///
  /// A key that is absent reads as empty, and a single value as a list of one.
  package static func decodeStrictly<Value: Decodable>(_ file: ConfigValue) throws(ValueProblem) -> Value {
    var decoding = ConfigDecoder()
    decoding.strictness = .all
    do {
      return try decoding.decode(file).value
    } catch {
      throw error as? ValueProblem ?? ValueProblem(at: .root, VerbatimMessage("\(error)"))
    }
  }
}

extension ConfigPath {
  /// The path with 0 for each index, which stands for any item.
  package var shape: ConfigPath {
    ConfigPath(steps.map { $0.index == nil ? $0 : .index(0) })
  }

  package var isInItem: Bool { steps.contains { $0.index != nil } }

  package func appending(_ inner: ConfigPath) -> ConfigPath {
    ConfigPath(steps + inner.steps)
  }

  /// The rest of this path, which starts with `outer`.
  package func relative(to outer: ConfigPath) -> ConfigPath {
    ConfigPath(steps.dropFirst(outer.steps.count))
  }
}

extension Array where Element: Hashable {
  /// So many keys at most are tried. Each try decodes all again.
  package static var suspectLimit: Int { 200 }

  /// The fewest of these keys without which `isFixed`, preferring the first. Nil if even all of them do not suffice.
  package func culprits(where isFixed: (Set<Element>) -> Bool) -> [Element]? {
    let suspects = Array(prefix(Self.suspectLimit))
    if let single = suspects.first(where: { isFixed([$0]) }) { return [single] }
    var culprits = Set(suspects)
    guard culprits.count > 1, isFixed(culprits) else { return nil }
    for suspect in suspects.reversed() where isFixed(culprits.subtracting([suspect])) {
      culprits.remove(suspect)
    }
    return suspects.filter(culprits.contains)
  }
}
