/// What an `init(from:)` calls. Each read goes through its log, and fails as it would under `JSONDecoder`.
extension ValueDecoder: Decoder, SingleValueDecodingContainer {
  var userInfo: [CodingUserInfoKey: Any] { [:] }
  var codingPath: [any CodingKey] { path.steps.map(PathCodingKey.init) }

  func singleValueContainer() -> any SingleValueDecodingContainer { self }

  func decodeNil() -> Bool {
    if isNil { log?.noteNil(at: self) }
    return isNil
  }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    try logged(as: type) { try $0.read() }
  }

  func container<Key>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    let table = try logged(as: ConfigTable.self) { place in
      let isFilledIn = place.mode == .forgiving && file?.nonNull == nil
      return try require(isBlank || isFilledIn ? ConfigTable() : file?.table, .table)
    }
    // The values of a payload have no type around them, but a row may know their defaults.
    var fields = self
    if mode != .exact, path != log?.path {
      fields.defaultValue = context.options.defaultValue(of: Never.self, at: path, inherited: defaultValue)
    }
    return KeyedDecodingContainer(KeyedContainer(decoder: fields, table: table))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    try logged(as: [ConfigValue].self) { place in
      let list = place.mode == .forgiving && file?.nonNull == nil ? holding(only: defaultValue?.value) : self
      return UnkeyedContainer(decoder: list, count: try require(isBlank ? [] : list.file?.list, .list).count)
    }
  }

  private func logged<Value>(as type: Any.Type, _ body: (ValueDecoder) throws -> Value) throws -> Value {
    do {
      guard let log else { return try body(self) }
      return try log.read(self, as: type, by: body)
    } catch let problem as ValueProblem where context.options.strictness == .none {
      throw problem.decodingError(reading: type, at: self)
    }
  }
}

/// The fields of a struct.
struct KeyedContainer<Key: CodingKey>: OptionalFieldReader {
  let decoder: ValueDecoder
  let table: ConfigTable

  var codingPath: [any CodingKey] { decoder.codingPath }
  var allKeys: [Key] { table.keys.filter { decoder.member(.key($0)).file != nil }.compactMap(Key.init(stringValue:)) }

  func contains(_ key: Key) -> Bool {
    let field = field(key)
    return field.file != nil || !field.decodeNil()
  }

  func decodeNil(forKey key: Key) -> Bool { field(key).decodeNil() }
  func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value { try field(key).decode(type) }

  func nestedContainer<Nested>(keyedBy type: Nested.Type, forKey key: Key) throws -> KeyedDecodingContainer<Nested> {
    try field(key).container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try field(key).unkeyedContainer()
  }

  func superDecoder() -> any Decoder { decoder.field("super") }
  func superDecoder(forKey key: Key) -> any Decoder { field(key) }

  private func field(_ key: Key) -> ValueDecoder { decoder.field(key.stringValue) }

  func optional<Value: Decodable>(_ key: Key) throws -> Value? {
    let field = field(key)
    return field.decodeNil() ? nil : try field.decode(Value?.self)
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
    let value: Value = try current.decode(type)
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
