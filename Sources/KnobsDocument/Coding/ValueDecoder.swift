/// One place in the tree while it is being decoded.
struct ValueDecoder {
  enum Mode {
    /// The tree is complete, so nothing is added to it.
    case exact
    /// What is missing or cannot be read is an error, which an `init(from:)` further out may be waiting for.
    case plain
    /// The same error has escaped that initializer, so a default or the rest of a list has to do.
    case forgiving
  }

  let path: ConfigPath
  var file: ConfigValue?
  var context: DecodingContext
  var mode: Mode
  var defaultValue: DefaultValue?

  /// That of the `init(from:)` which is reading this place.
  var log: InitializerLog?

  /// Whether all is to be read as empty: as zero, false or no text.
  var isBlank: Bool = false

  var isNil: Bool { file?.nonNull == nil || file == context.options.nilValue }

  func field(_ key: String) -> ValueDecoder {
    var field = member(.key(key))
    field.defaultValue = defaultValue?[key]
    let isEnforced = context.options.strictness != .none
    field.isBlank = isBlank || (isEnforced && field.file == nil)
    if context.options.strictness == .all { context.knownKeys[path, default: []].append(key) }
    return field
  }

  /// An item of a list or a value of a dictionary, which has no default.
  func member(_ step: ConfigPath.Step) -> ValueDecoder {
    var member = ValueDecoder(path: path.appending(step), file: file?[step], context: context, mode: mode, log: log)
    guard mode != .exact, context.options.ignored.contains(member.path) else { return member }
    if let items = member.file?.list {
      context.decodingReport.lists[member.path] = DecodingReport.List(items: items.map { _ in nil })
    }
    member.file = nil
    return member
  }

  /// This place as if nothing but `value` stood there, and that were complete.
  func holding(only value: ConfigValue?) -> ValueDecoder {
    ValueDecoder(path: path, file: value, context: context, mode: .exact)
  }

  /// Reads the value that is here. It throws only a ``ValueProblem``.
  func read<Value: Decodable>() throws -> Value {
    guard mode == .forgiving else { return try readOnce() }
    if file == nil || (file == .null && !(Value.self is any DecodableOptional.Type)) {
      return try holding(only: defaultValue?.value).readOnce()
    }
    do {
      return try readOnce()
    } catch let problem as ValueProblem where defaultValue?.source == .store {
      guard let value = try? holding(only: defaultValue?.value).readOnce() as Value else { throw problem }
      context.report(problem)
      context.decodingReport.fallen.insert(path)
      return value
    }
  }

  func require<Value>(_ result: Value?, _ typeError: @autoclosure () -> ValueTypeError) throws(ValueProblem) -> Value {
    if let result { return result }
    throw ValueProblem(at: path, file == nil ? .anyValue : typeError())
  }

  /// What a format that has only text has here.
  var plainWord: String? { context.options.isTextual ? file?.string : nil }

  /// An initializer that fails runs again, which in a type that nests would otherwise double the work at each level.
  private func readOnce<Value: Decodable>() throws -> Value {
    guard mode != .exact, file?.isScalar == false else { return try readAnew() }
    let attempt = DecodingContext.Attempt(read: FieldRead(path, as: Value.self), isForgiving: mode == .forgiving)
    let outcome = context.outcomes[attempt] ?? Result { try readAnew() as Value }
    context.outcomes[attempt] = outcome
    return try require(outcome.get() as? Value, .valid(typeName: "\(Value.self)"))
  }

  private func readAnew<Value: Decodable>() throws -> Value {
    let type = Value.self
    let result: Any
    if let scalar = try scalar(of: type) {
      result = scalar
    } else if let collection = type as? any DecodableCollection.Type {
      result = try collection.init(at: self)
    } else if let textual = StringCodedType(type) {
      let coded = (isBlank ? .string("0") : file).flatMap(textual.coded)
      let decoded = coded.flatMap { try? Value(from: holding(only: $0)) }
      return try require(isBlank && textual == .url ? nil : decoded, textual.typeError)
    } else {
      return try InitializerRunner<Value>(at: self).run()
    }
    return try require(result as? Value, .valid(typeName: "\(type)"))
  }

  /// Nil if the type is not one that a file has as such.
  private func scalar(of type: Any.Type) throws -> Any? {
    switch ScalarType(type) {
    case .bool?: return try require(isBlank ? false : file?.bool ?? plainWord.flatMap(BooleanWord.init)?.isOn, .bool)
    case .text?: return try require(isBlank ? "" : file?.type == .date ? file?.plainText : file?.string, .quotedText)
    case .fraction?:
      let double = try require(number, .number).double
      guard type == Float.self else { return double }
      return try require(Float(double).isFinite == double.isFinite ? Float(double) : nil, .number)
    case .integer(let integer)?: return try wholeNumber(integer)
    case nil: return nil
    }
  }

  private var number: ConfigNumber? {
    isBlank ? ConfigNumber(0) : file?.number ?? plainWord.flatMap(ConfigNumber.init(decimal:))
  }

  private func wholeNumber<Integer: FixedWidthInteger>(_ type: Integer.Type) throws -> Integer {
    let whole: Integer? = number?.exactly()
    guard number?.isInteger == true else { return try require(whole, .wholeNumber) }
    return try require(whole, .wholeNumberWithin(lowest: "\(type.min)", highest: "\(type.max)"))
  }
}

/// A type that a file has as one plain value.
enum ScalarType {
  case bool, text, fraction
  case integer(any (FixedWidthInteger & Sendable).Type)

  /// Asking the runtime whether a type is an integer would search all conformances of the program, once for each type.
  private static let integerTypes: [any (FixedWidthInteger & Sendable).Type] = [
    Int.self, Int8.self, Int16.self, Int32.self, Int64.self, Int128.self,
    UInt.self, UInt8.self, UInt16.self, UInt32.self, UInt64.self, UInt128.self,
  ]

  init?(_ type: Any.Type) {
    if type == Bool.self {
      self = .bool
    } else if type == String.self {
      self = .text
    } else if type == Double.self || type == Float.self {
      self = .fraction
    } else if let integer = Self.integerTypes.first(where: { $0 == type }) {
      self = .integer(integer)
    } else {
      return nil
    }
  }
}
