extension ConfigValue {
  /// Decodes this value laid over `defaults`: structs merge by field, and arrays and dictionaries replace whole.
  ///
  /// A value that does not decode costs only the nearest setting that has a default, and is listed as a problem.
  package func decoded<Value: Decodable>(as type: Value.Type = Value.self, over defaults: ConfigValue? = nil) throws
    -> (value: Value, problems: [ValueProblem])
  {
    let log = ProblemLog()
    let layers = Layers(path: .root, file: self, fallback: defaults, log: log)
    return (try layers.decodeOrFallBack(), log.problems)
  }
}

private final class ProblemLog {
  var problems: [ValueProblem] = []
}

/// One place in the tree: what the file has there and what the defaults have.
private struct Layers: Decoder, SingleValueDecodingContainer {
  let path: ConfigPath
  let file: ConfigValue?
  let fallback: ConfigValue?
  let log: ProblemLog

  /// Whether this is a field of a struct that has defaults, so that having none means that its default is nil.
  var hasDefault: Bool = false

  var userInfo: [CodingUserInfoKey: Any] { [:] }
  var codingPath: [any CodingKey] { path.steps.map(StepKey.init) }
  var value: ConfigValue? { file?.nonNull ?? fallback }

  func child(_ step: ConfigPath.Step) -> Layers {
    let inner = path.appending(step)
    if step.index != nil {
      return Layers(path: inner, file: value?[step], fallback: nil, log: log)
    }
    var field = Layers(path: inner, file: file?[step], fallback: fallback?[step], log: log)
    field.hasDefault = fallback != nil
    return field
  }

  func decodeOrFallBack<Value: Decodable>() throws -> Value {
    do {
      return try decode(Value.self)
    } catch {
      let problem = problem(for: error, type: Value.self)
      guard file != nil, fallback != nil || hasDefault else { throw problem }
      let defaults = Layers(path: path, file: nil, fallback: fallback, log: log)
      guard let value = try? defaults.decode(Value.self) else { throw problem }
      log.problems.append(problem)
      return value
    }
  }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    let result: Any
    if type == Bool.self {
      result = try require(value?.bool, .bool)
    } else if type == String.self {
      result = try require(value?.type == .date ? value?.plainText : value?.string, .quotedText)
    } else if type == Double.self || type == Float.self {
      let number = try require(value?.number, .number).double
      result = type == Double.self ? number : Float(number)
    } else if let integer = type as? any FixedWidthInteger.Type {
      result = try wholeNumber(integer)
    } else if type is any AnyDictionary.Type {
      return try Value(from: Layers(path: path, file: value, fallback: nil, log: log))
    } else {
      return try Value(from: self)
    }
    return try require(result as? Value, .valid(typeName: "\(type)"))
  }

  func decodeNil() -> Bool { value == nil || value == .null }
  func singleValueContainer() -> any SingleValueDecodingContainer { self }

  func container<Key>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    let table = try require(value?.table, .table)
    return KeyedDecodingContainer(Fields(layers: self, table: table))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    Items(layers: self, count: try require(value?.list, .list).count)
  }

  private func wholeNumber<Integer: FixedWidthInteger>(_ type: Integer.Type) throws -> Integer {
    let number: Integer? = value?.number?.exactly()
    guard value?.type == .wholeNumber else { return try require(number, .wholeNumber) }
    return try require(number, .wholeNumberWithin(lowest: "\(type.min)", highest: "\(type.max)"))
  }

  private func require<Value>(_ result: Value?, _ advice: @autoclosure () -> DecodingAdvice) throws -> Value {
    if let result { return result }
    throw ValueProblem(at: path, value == nil ? .anyValue : advice())
  }

  private func problem(for error: any Error, type: Any.Type) -> ValueProblem {
    if let problem = error as? ValueProblem { return problem }
    if let choices = type as? any (CaseIterable & Encodable).Type {
      return ValueProblem(at: path, DecodingAdvice.oneOf(cases(of: choices)))
    }
    if case DecodingError.dataCorrupted(let context) = error {
      return ValueProblem(at: path, Quotation(context.debugDescription))
    }
    return ValueProblem(at: path, Quotation(String(describing: error)))
  }

  private func cases<Choice: CaseIterable & Encodable>(of type: Choice.Type) -> [ConfigValue] {
    type.allCases.compactMap { ConfigValue(encoding: $0) }
  }
}

private struct Fields<Key: CodingKey>: KeyedDecodingContainerProtocol {
  let layers: Layers
  let table: ConfigTable

  var codingPath: [any CodingKey] { layers.codingPath }
  var allKeys: [Key] { table.keys.compactMap(Key.init(stringValue:)) }

  private func field(_ key: Key) -> Layers { layers.child(.key(key.stringValue)) }

  func contains(_ key: Key) -> Bool { field(key).value != nil }
  func decodeNil(forKey key: Key) -> Bool { field(key).decodeNil() }
  func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    try field(key).decodeOrFallBack()
  }
  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try field(key).unkeyedContainer()
  }
  func superDecoder() -> any Decoder { layers.child(.key("super")) }
  func superDecoder(forKey key: Key) -> any Decoder { field(key) }

  func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? {
    try field(key).decodeOrFallBack()
  }

  func nestedContainer<Nested>(keyedBy type: Nested.Type, forKey key: Key) throws -> KeyedDecodingContainer<Nested> {
    try field(key).container(keyedBy: type)
  }
}

private struct Items: UnkeyedDecodingContainer {
  let layers: Layers
  let count: Int?
  var currentIndex: Int = 0

  var codingPath: [any CodingKey] { layers.codingPath }
  var isAtEnd: Bool { currentIndex >= count ?? 0 }

  private mutating func next() -> Layers {
    defer { currentIndex += 1 }
    return layers.child(.index(currentIndex))
  }

  mutating func decodeNil() -> Bool {
    let isNil = layers.child(.index(currentIndex)).decodeNil()
    if isNil { currentIndex += 1 }
    return isNil
  }

  mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    // A failed attempt leaves the item to be tried as another type.
    let value: Value = try layers.child(.index(currentIndex)).decodeOrFallBack()
    currentIndex += 1
    return value
  }

  mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer { try next().unkeyedContainer() }
  mutating func superDecoder() -> any Decoder { next() }

  mutating func nestedContainer<Nested>(keyedBy type: Nested.Type) throws -> KeyedDecodingContainer<Nested> {
    try next().container(keyedBy: type)
  }
}

/// The standard library's versions of these would let one bad optional cost the whole struct.
extension Fields {
  func decodeIfPresent(_ type: Bool.Type, forKey key: Key) throws -> Bool? { try field(key).decodeOrFallBack() }
  func decodeIfPresent(_ type: String.Type, forKey key: Key) throws -> String? { try field(key).decodeOrFallBack() }
  func decodeIfPresent(_ type: Double.Type, forKey key: Key) throws -> Double? { try field(key).decodeOrFallBack() }
  func decodeIfPresent(_ type: Float.Type, forKey key: Key) throws -> Float? { try field(key).decodeOrFallBack() }
  func decodeIfPresent(_ type: Int.Type, forKey key: Key) throws -> Int? { try field(key).decodeOrFallBack() }
  func decodeIfPresent(_ type: Int8.Type, forKey key: Key) throws -> Int8? { try field(key).decodeOrFallBack() }
  func decodeIfPresent(_ type: Int16.Type, forKey key: Key) throws -> Int16? { try field(key).decodeOrFallBack() }
  func decodeIfPresent(_ type: Int32.Type, forKey key: Key) throws -> Int32? { try field(key).decodeOrFallBack() }
  func decodeIfPresent(_ type: Int64.Type, forKey key: Key) throws -> Int64? { try field(key).decodeOrFallBack() }
  func decodeIfPresent(_ type: UInt.Type, forKey key: Key) throws -> UInt? { try field(key).decodeOrFallBack() }
  func decodeIfPresent(_ type: UInt8.Type, forKey key: Key) throws -> UInt8? { try field(key).decodeOrFallBack() }
  func decodeIfPresent(_ type: UInt16.Type, forKey key: Key) throws -> UInt16? { try field(key).decodeOrFallBack() }
  func decodeIfPresent(_ type: UInt32.Type, forKey key: Key) throws -> UInt32? { try field(key).decodeOrFallBack() }
  func decodeIfPresent(_ type: UInt64.Type, forKey key: Key) throws -> UInt64? { try field(key).decodeOrFallBack() }
}
