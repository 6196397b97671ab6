/// The fields of a struct.
struct KeyedContainer<Key: CodingKey>: KeyedDecodingContainerProtocol {
  let decoder: ValueDecoder
  let table: ConfigTable

  var codingPath: [any CodingKey] { decoder.codingPath }

  var allKeys: [Key] {
    let ignored = decoder.context.options.ignored
    let names = table.keys.filter { !ignored.contains(decoder.path.appending(.key($0))) }
    return names.compactMap(Key.init(stringValue:))
  }

  func contains(_ key: Key) -> Bool { field(key).value != nil }
  func decodeNil(forKey key: Key) -> Bool { field(key).decodeNil() }

  func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    guard let recovery = decoder.recovery else { return try field(key).decodeOrFallBack() }
    return try field(key).decodeOrStandIn(in: recovery)
  }

  func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? {
    try optional(key)
  }

  func nestedContainer<Nested>(keyedBy type: Nested.Type, forKey key: Key) throws -> KeyedDecodingContainer<Nested> {
    var nested = field(key)
    nested.recovery = decoder.recovery
    return try nested.container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try field(key).unkeyedContainer()
  }

  func superDecoder() -> any Decoder { decoder.field("super") }
  func superDecoder(forKey key: Key) -> any Decoder { field(key) }

  private func field(_ key: Key) -> ValueDecoder { decoder.field(key.stringValue) }

  private func optional<Value: Decodable>(_ key: Key) throws -> Value? {
    let field = field(key)
    let value: Value? = try field.decodeOrFallBack()
    if value != nil, field.file != nil { decoder.recovery?.hasReadField = true }
    return value
  }
}

/// The standard library's versions of these would let one bad optional cost the whole struct.
extension KeyedContainer {
  func decodeIfPresent(_ type: Bool.Type, forKey key: Key) throws -> Bool? {
    try optional(key)
  }
  func decodeIfPresent(_ type: String.Type, forKey key: Key) throws -> String? {
    try optional(key)
  }
  func decodeIfPresent(_ type: Double.Type, forKey key: Key) throws -> Double? {
    try optional(key)
  }
  func decodeIfPresent(_ type: Float.Type, forKey key: Key) throws -> Float? {
    try optional(key)
  }
  func decodeIfPresent(_ type: Int.Type, forKey key: Key) throws -> Int? {
    try optional(key)
  }
  func decodeIfPresent(_ type: Int8.Type, forKey key: Key) throws -> Int8? {
    try optional(key)
  }
  func decodeIfPresent(_ type: Int16.Type, forKey key: Key) throws -> Int16? {
    try optional(key)
  }
  func decodeIfPresent(_ type: Int32.Type, forKey key: Key) throws -> Int32? {
    try optional(key)
  }
  func decodeIfPresent(_ type: Int64.Type, forKey key: Key) throws -> Int64? {
    try optional(key)
  }
  func decodeIfPresent(_ type: UInt.Type, forKey key: Key) throws -> UInt? {
    try optional(key)
  }
  func decodeIfPresent(_ type: UInt8.Type, forKey key: Key) throws -> UInt8? {
    try optional(key)
  }
  func decodeIfPresent(_ type: UInt16.Type, forKey key: Key) throws -> UInt16? {
    try optional(key)
  }
  func decodeIfPresent(_ type: UInt32.Type, forKey key: Key) throws -> UInt32? {
    try optional(key)
  }
  func decodeIfPresent(_ type: UInt64.Type, forKey key: Key) throws -> UInt64? {
    try optional(key)
  }
}

/// The items of a list that a type reads by itself. Their places may have a meaning, so none is skipped.
struct UnkeyedContainer: UnkeyedDecodingContainer {
  let decoder: ValueDecoder
  let count: Int?
  var currentIndex: Int = 0

  var codingPath: [any CodingKey] { decoder.codingPath }
  var isAtEnd: Bool { currentIndex >= count ?? 0 }

  mutating func decodeNil() -> Bool {
    let isNil = current.decodeNil()
    if isNil { currentIndex += 1 }
    return isNil
  }

  mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    // A failed attempt leaves the item to be tried as another type.
    let value: Value = try current.decodeOrFallBack()
    currentIndex += 1
    return value
  }

  mutating func nestedContainer<Nested>(keyedBy type: Nested.Type) throws -> KeyedDecodingContainer<Nested> {
    try next().container(keyedBy: type)
  }

  mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
    try next().unkeyedContainer()
  }

  mutating func superDecoder() -> any Decoder { next() }

  private var current: ValueDecoder { decoder.member(.index(currentIndex)) }

  private mutating func next() -> ValueDecoder {
    defer { currentIndex += 1 }
    return current
  }
}
