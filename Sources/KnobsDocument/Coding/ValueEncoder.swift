/// A `Codable` value as a tree, and what the tree does not show: dictionaries, ids and nil fields.
package struct EncodedValue {
  /// Nil for a value that is an absent key.
  package var value: ConfigValue?

  /// By `shape`.
  package fileprivate(set) var dictionaries: Set<ConfigPath> = []

  /// The id of each item that is `Identifiable`, whether or not that is encoded.
  fileprivate(set) var ids: [ConfigPath: AnyHashable] = [:]

  /// The keys of the optional fields that are nil, which `value` lacks.
  fileprivate(set) var nils: Set<ConfigPath> = []

  /// Whether it has any collection, optional or enum with payloads, and so a part that a file may add or leave out.
  package fileprivate(set) var hasVariableParts: Bool = false

  package init(_ source: some Encodable) throws {
    let slot = ValueEncoder(path: .root)
    try slot.fill(with: source)
    value = slot.collect(into: &self)
  }

  /// A bare tree.
  package init(tree: ConfigValue?) {
    value = tree
  }
}

extension ConfigValue {
  /// Nil for a value that is nil or cannot be encoded.
  package init?(encoding source: some Encodable) {
    guard let value = try? EncodedValue(source).value else { return nil }
    self = value
  }

  package init?(encodingIfPossible source: Any) {
    guard let source = source as? any Encodable else { return nil }
    self.init(encoding: source)
  }
}

private protocol EncodableDictionary {
  var pairs: [(key: any Encodable, value: any Encodable)] { get }
}

extension Dictionary: EncodableDictionary where Key: Encodable, Value: Encodable {
  fileprivate var pairs: [(key: any Encodable, value: any Encodable)] {
    map { ($0.key, $0.value) }
  }
}

extension Identifiable {
  package var erasedID: AnyHashable { id }
}

private protocol AnySet {}

extension Set: AnySet {}

/// One place in the tree while it is being encoded, and its encoder.
private final class ValueEncoder: Encoder, SingleValueEncodingContainer, UnkeyedEncodingContainer {
  let path: ConfigPath
  let userInfo: [CodingUserInfoKey: Any] = [:]
  private var scalar: ConfigValue?
  private var members: [(key: String, slot: ValueEncoder)]?
  private var items: [ValueEncoder]?
  private var isDictionary: Bool = false
  private var isSet: Bool = false
  fileprivate var isVariable: Bool = false
  private var id: AnyHashable?

  init(path: ConfigPath) {
    self.path = path
  }

  var codingPath: [any CodingKey] { path.steps.map(PathCodingKey.init) }
  var count: Int { items?.count ?? 0 }

  func fill(with source: some Encodable) throws {
    switch source {
    case let flag as Bool: scalar = .bool(flag)
    case let text as String: scalar = .string(text)
    case let number as Double: scalar = .float(number)
    case let number as Float: scalar = .float(Double(String(number)) ?? .nan)
    case let number as any FixedWidthInteger: scalar = .integer(number)
    default: try fill(withCompound: source)
    }
  }

  /// It goes by the static type, because a cast of the value would look through an optional.
  private func fill<Source: Encodable>(withCompound source: Source) throws {
    if Source.self is any EncodableDictionary.Type, let dictionary = source as? any EncodableDictionary {
      return try fill(withPairs: dictionary.pairs)
    }
    if Source.self is any AnySet.Type { isSet = true }
    if path.lastIndex != nil, let item = source as? any Identifiable { id = item.erasedID }
    try source.encode(to: self)
    if members != nil, EnumCases.isEnum(Source.self) { isVariable = true }
    if id != nil, UnreadIDs.contain(Source.self, encodedAs: tree) { members?.removeAll { $0.key == "id" } }
    guard let textual = StringCodedType(Source.self), let coded = tree,
      let word = textual.word(for: source, coded: coded)
    else { return }
    (scalar, members, items) = (word, nil, nil)
  }

  /// A table if each key is text, and else the keys and the values in turn. Either has an order that never varies.
  private func fill(withPairs pairs: [(key: any Encodable, value: any Encodable)]) throws {
    isDictionary = true
    var named: [(key: ConfigValue, value: any Encodable)] = try pairs.map { key, value in
      let name = (key as? any CodingKeyRepresentable)?.codingKey.stringValue
      return (try name.map(ConfigValue.string) ?? EncodedValue(key).value ?? .null, value)
    }
    named.sort { $0.key.comesBefore($1.key) }
    if named.allSatisfy({ $0.key.string != nil }) {
      members = []
      for (key, value) in named { try member(key.plainText).fill(with: value) }
    } else {
      items = []
      for (key, value) in named {
        next().scalar = key
        try next().fill(with: value)
      }
    }
  }

  private var tree: ConfigValue? {
    var unused = EncodedValue(tree: nil)
    return collect(into: &unused)
  }

  func collect(into whole: inout EncodedValue) -> ConfigValue? {
    if isDictionary { whole.dictionaries.insert(path.shape) }
    if isVariable || isDictionary || items != nil { whole.hasVariableParts = true }
    if let id { whole.ids[path] = id }
    if let items {
      let values = items.map { $0.collect(into: &whole) ?? .null }
      return .list(isSet ? values.sorted { $0.comesBefore($1) } : values)
    }
    guard let members else { return scalar }
    var table = ConfigTable()
    for (key, slot) in members {
      guard let value = slot.collect(into: &whole) ?? (isDictionary ? .null : nil) else {
        whole.nils.insert(slot.path)
        whole.hasVariableParts = true
        continue
      }
      table[key] = value
    }
    return .table(table)
  }

  func member(_ key: String) -> ValueEncoder {
    let slot = ValueEncoder(path: path.appending(.key(key)))
    members?.append((key, slot))
    return slot
  }

  /// This slot when it holds a single value, or the next item when it holds a list.
  private func next() -> ValueEncoder {
    guard items != nil else { return self }
    let slot = ValueEncoder(path: path.appending(.index(count)))
    items?.append(slot)
    return slot
  }

  func container<Key>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
    if members == nil { members = [] }
    return KeyedEncodingContainer(KeyedEncoder(slot: self))
  }

  func unkeyedContainer() -> any UnkeyedEncodingContainer {
    if items == nil { items = [] }
    return self
  }

  func singleValueContainer() -> any SingleValueEncodingContainer { self }
  func encodeNil() { _ = next() }
  func encode<Value: Encodable>(_ value: Value) throws {
    try next().fill(with: value)
  }
  func nestedContainer<Key>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> { next().container(keyedBy: type) }
  func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer {
    next().unkeyedContainer()
  }
  func superEncoder() -> any Encoder { next() }
}

private struct KeyedEncoder<Key: CodingKey>: OptionalFieldWriter {
  let slot: ValueEncoder

  var codingPath: [any CodingKey] { slot.codingPath }

  func encodeNil(forKey key: Key) { _ = slot.member(key.stringValue) }
  func optional(_ value: (some Encodable)?, _ key: Key) throws {
    slot.isVariable = true
    if let value { try encode(value, forKey: key) } else { encodeNil(forKey: key) }
  }
  func encode<Value: Encodable>(_ value: Value, forKey key: Key) throws {
    try slot.member(key.stringValue).fill(with: value)
  }
  func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
    superEncoder(forKey: key).unkeyedContainer()
  }
  func superEncoder() -> any Encoder { slot.member("super") }
  func superEncoder(forKey key: Key) -> any Encoder {
    slot.member(key.stringValue)
  }

  func nestedContainer<Nested>(keyedBy type: Nested.Type, forKey key: Key) -> KeyedEncodingContainer<Nested> {
    superEncoder(forKey: key).container(keyedBy: type)
  }
}

/// A step of a path as a coding key.
package struct PathCodingKey: CodingKey {
  package let stringValue: String
  package let intValue: Int?

  init(_ step: ConfigPath.Step) {
    stringValue = step.key ?? String(step.index ?? 0)
    intValue = step.index
  }

  /// The key of a dictionary, which may be a number.
  init(name: String) {
    stringValue = name
    intValue = Int(name)
  }

  package init(stringValue: String) { self.init(.key(stringValue)) }
  package init(intValue: Int) { self.init(.index(intValue)) }
}

extension ConfigValue {
  fileprivate func comesBefore(_ other: ConfigValue) -> Bool {
    if let mine = number?.double, let others = other.number?.double, mine != others {
      return mine < others
    }
    return plainText < other.plainText
  }
}
