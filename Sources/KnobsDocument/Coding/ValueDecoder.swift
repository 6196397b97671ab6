/// One place in the tree while it is being decoded: what the file has there, and what can stand in for that.
struct ValueDecoder {
  let path: ConfigPath
  var file: ConfigValue?
  var fallback: ConfigValue?
  var context: DecodingContext

  /// Whether having no fallback means that the default is nil.
  var hasDefault: Bool = false

  /// What the app says that a new item has here.
  var template: ConfigValue?

  /// What the first default item has here.
  var example: ConfigValue?

  /// Whether this is inside an item of a list or a value of a dictionary, which has no default.
  var isInMember: Bool = false

  /// Whether all is to be read as empty: as zero, false or no text.
  var isBlank: Bool = false

  /// Set during the second try at a table, in which its required fields get stand-ins.
  var recovery: DecodingRecovery?

  var value: ConfigValue? { file?.nonNull ?? fallback }

  func field(_ key: String) -> ValueDecoder {
    let step = ConfigPath.Step.key(key)
    var field = inner(step)
    field.fallback = fallback?[step]
    field.hasDefault = fallback != nil || recovery != nil
    field.template = template?[step] ?? field.template
    field.example = example?[step]
    field.isBlank = isBlank || (context.options.isStrict && field.file == nil)
    if context.options.isStrict { context.knownKeys[path, default: []].append(key) }
    return field
  }

  /// An item of a list or a value of a dictionary.
  func member(_ step: ConfigPath.Step) -> ValueDecoder {
    var member = inner(step)
    if file?.nonNull == nil { member.fallback = fallback?[step] }
    let examples = fallback ?? template ?? example
    member.example = examples?[step] ?? examples?.steps.first.flatMap { examples?[$0] }
    member.isInMember = true
    return member
  }

  /// This place as if nothing but `value` stood there.
  func holding(only value: ConfigValue?) -> ValueDecoder {
    ValueDecoder(path: path, file: nil, fallback: value, context: context)
  }

  private func inner(_ step: ConfigPath.Step) -> ValueDecoder {
    var inner = ValueDecoder(path: path.appending(step), file: file?[step], fallback: nil, context: context)
    inner.isInMember = isInMember
    let options = context.options
    if !options.templates.isEmpty {
      inner.template = options.templates[inner.path.shape]
    }
    guard options.ignored.contains(inner.path) else { return inner }
    if let items = inner.file?.list {
      context.decodingReport.lists[inner.path] = DecodingReport.List(items: items.map { _ in nil })
    }
    inner.file = nil
    return inner
  }
}

extension ValueDecoder: Decoder, SingleValueDecodingContainer {
  /// Asking the runtime whether a type is an integer would search all conformances of the program, once for each type.
  private static let integerTypes: [any (FixedWidthInteger & Sendable).Type] = [
    Int.self, Int8.self, Int16.self, Int32.self, Int64.self, Int128.self,
    UInt.self, UInt8.self, UInt16.self, UInt32.self, UInt64.self, UInt128.self,
  ]

  var userInfo: [CodingUserInfoKey: Any] { [:] }
  var codingPath: [any CodingKey] { path.steps.map(PathCodingKey.init) }

  func decodeNil() -> Bool { value?.nonNull == nil }
  func singleValueContainer() -> any SingleValueDecodingContainer { self }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    let result: Any
    if type == Bool.self {
      result = try require(bool, .bool)
    } else if type == String.self {
      result = try require(text, .quotedText)
    } else if type == Double.self || type == Float.self {
      let number = try require(number, .number).double
      result = type == Double.self ? number : Float(number)
    } else if let integer = Self.integerTypes.first(where: { $0 == type }) {
      result = try wholeNumber(integer)
    } else if let collection = type as? any DecodableCollection.Type {
      result = try collection.init(at: self)
    } else {
      return try compound()
    }
    return try require(result as? Value, .valid(typeName: "\(type)"))
  }

  func container<Key>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    let table = try require(isBlank ? ConfigTable() : value?.table, .table)
    return KeyedDecodingContainer(KeyedContainer(decoder: self, table: table))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    UnkeyedContainer(decoder: self, count: try require(isBlank ? [] : value?.list, .list).count)
  }

  func require<Value>(_ result: Value?, _ typeError: @autoclosure () -> ValueTypeError) throws -> Value {
    if let result { return result }
    throw ValueProblem(at: path, value == nil ? .anyValue : typeError())
  }

  /// What a format that has only text has here.
  var plainWord: String? { context.options.isTextual ? value?.string : nil }

  private var bool: Bool? {
    isBlank ? false : value?.bool ?? plainWord.flatMap(BooleanWord.init)?.isOn
  }

  private var text: String? {
    if isBlank { return "" }
    return value?.type == .date ? value?.plainText : value?.string
  }

  private var number: ConfigNumber? {
    isBlank ? ConfigNumber(0) : value?.number ?? plainWord.flatMap(ConfigNumber.init(decimal:))
  }

  private func wholeNumber<Integer: FixedWidthInteger>(_ type: Integer.Type) throws -> Integer {
    let whole: Integer? = number?.exactly()
    guard number?.isInteger == true else { return try require(whole, .wholeNumber) }
    return try require(whole, .wholeNumberWithin(lowest: "\(type.min)", highest: "\(type.max)"))
  }

  private func compound<Value: Decodable>() throws -> Value {
    if isBlank, let first = (Value.self as? any CaseIterable.Type)?.firstCase as? Value { return first }
    guard let textual = StringCodedType(Value.self) else { return try Value(from: self) }
    let coded = isBlank ? .string("0") : value
    let decoded = coded.flatMap(textual.coded).flatMap { try? Value(from: holding(only: $0)) }
    return try require(isBlank && textual == .url ? nil : decoded, textual.typeError)
  }
}

extension CaseIterable {
  fileprivate static var firstCase: Any? { allCases.first }
}
