/// A decoder without a file, which notes what an `init(from:)` asks it for.
struct TypeProbe {
  /// What all places share.
  final class Survey {
    let decoding: ConfigDecoder
    let makesUpValues: Bool
    var typesWithoutDefaults: [String] = []

    init(_ decoding: ConfigDecoder, makesUpValues: Bool) {
      self.decoding = decoding
      self.makesUpValues = makesUpValues
    }
  }

  /// What has been asked for at one place.
  fileprivate final class Notes {
    var fields: [(key: String, field: () -> TypeShape.Field)] = []
    var single: TypeShape?
    var isKeyed: Bool = false
    var lacksDefault: Bool = false
    /// The keys that an enum has for its cases, and the one that it is told of.
    var caseNames: [String] = []
    var chosenCase: String?
    /// Whether each optional field is answered with nil.
    var answersNil: Bool = false

    var shape: TypeShape { isKeyed ? .fields(fields.uniqued(by: \.key).map { $0.field() }) : single ?? .unknown }
  }

  private struct NoValue: Error {}

  let survey: Survey
  private var path: ConfigPath = .root
  private var defaultValue: DefaultValue?
  /// The types that this place is inside of, by which one that nests comes to an end.
  private var outerTypes: [ObjectIdentifier] = []
  private var notes: Notes = Notes()

  init(survey: Survey) {
    self.survey = survey
  }

  func root<Value: Decodable>(_ type: Value.Type) -> TypeShape {
    var root = self
    root.defaultValue = DefaultValue(value: survey.decoding.defaults, source: .store)
    return root.examine(type).shape
  }

  func member(_ step: ConfigPath.Step) -> TypeProbe {
    var member = self
    (member.path, member.defaultValue, member.notes) = (path.appending(step), nil, Notes())
    return member
  }

  /// The shape of a type at this place, and a value of it for the initializer that waits for one.
  func examine<Value: Decodable>(_ type: Value.Type) -> (shape: TypeShape, value: Value?) {
    let usual: Value? = defaultValue?.value.flatMap { try? ConfigDecoder.decode(complete: $0) as Value }
    if let container = type as? any ContainerType.Type {
      return (container.shape(at: self), usual ?? container.empty as? Value)
    }
    if let values = EnumCases.scalars(of: type) {
      return (.choice(values), usual ?? (survey.makesUpValues ? EnumCases.all(of: type)?.first : nil))
    }
    guard let shape = Self.plainShape(of: type) else {
      let (shape, value) = examineInitializer(of: type)
      return (shape, usual ?? value)
    }
    let samples: [ConfigValue] = [.bool(false), .integer(1), .string("1s")]
    return (
      shape,
      usual ?? (survey.makesUpValues ? samples.firstNonNil { try? ConfigDecoder.decode(complete: $0) as Value } : nil)
    )
  }

  /// A value without a second look at the type, which would double the work at each level.
  private func sample<Value: Decodable>(of type: Value.Type) -> Value? {
    if let container = type as? any ContainerType.Type { return container.empty as? Value }
    return try? ConfigDecoder.decode(complete: defaultValue?.value) as Value
  }

  private static func plainShape(of type: Any.Type) -> TypeShape? {
    switch (ScalarType(type), StringCodedType(type)) {
    case (.bool?, _): .bool
    case (.text?, _): .text
    case (.fraction?, _): .fraction
    case (.integer(let integer)?, _): .integer(Int128(clamping: integer.min)...Int128(clamping: integer.max))
    case (_, .url?): .url
    case (_, .date?): .date
    case (_, .duration?): .duration
    case (nil, nil): nil
    }
  }

  private func examineInitializer<Value: Decodable>(of type: Value.Type) -> (shape: TypeShape, value: Value?) {
    guard !outerTypes.contains(ObjectIdentifier(type)), outerTypes.count < 32 else { return (.unknown, nil) }
    var probe = self
    probe.outerTypes.append(ObjectIdentifier(type))
    probe.defaultValue = survey.decoding.defaultValue(of: type, at: path, inherited: defaultValue)
    probe.notes = Notes()
    let value = try? Value(from: probe)
    guard EnumCases.isEnum(type) else {
      let name = _typeName(type)
      let isTheApps = !name.hasPrefix("Swift.") && !name.hasPrefix("Foundation")
      if probe.notes.lacksDefault, probe.defaultValue == nil, isTheApps {
        survey.typesWithoutDefaults.append("\(type)")
      }
      guard survey.makesUpValues, case .fields(let fields) = probe.notes.shape else {
        return (probe.notes.shape, value)
      }
      return (.fields(probe.addingFormerKeys(to: fields, of: type)), value)
    }
    // An enum with its own coding has shown no more than one of its forms.
    guard !probe.notes.caseNames.isEmpty else { return (.unknown, value) }
    let cases = probe.notes.caseNames.map { name in
      var one = probe
      one.notes = Notes()
      one.notes.chosenCase = name
      return (value: try? Value(from: one), fields: one.notes.fields.map { $0.field() })
    }
    return (.cases(cases.flatMap(\.fields)), cases.firstNonNil(\.value))
  }

  /// A key that is asked for only once another has turned out to be absent is the former name of that.
  private func addingFormerKeys<Value: Decodable>(to fields: [TypeShape.Field], of type: Value.Type) -> [TypeShape
    .Field]
  {
    var probe = self
    probe.notes = Notes()
    probe.notes.answersNil = true
    _ = try? Value(from: probe)
    var (fields, present) = (fields, Int?.none)
    for (key, _) in probe.notes.fields {
      if let index = fields.firstIndex(where: { $0.key == key }) {
        present = index
      } else if let present {
        fields[present].formerKeys.append(key)
      }
    }
    return fields
  }

  private func field(_ key: String) -> TypeProbe {
    var field = member(.key(key))
    field.defaultValue = defaultValue?[key]
    return field
  }

  fileprivate func read<Value: Decodable>(_ type: Value.Type, at key: String) throws -> Value {
    let field = field(key)
    let isOptional = type is any DecodableOptional.Type
    let (shape, value) = notes.answersNil ? (.unknown, field.sample(of: type)) : field.examine(type)
    let usual = isOptional && field.defaultValue?.source == .row ? nil : field.defaultValue?.value
    let isRequired = usual == nil && !isOptional
    notes.fields.append((key, { TypeShape.Field(key: key, shape: shape, defaultValue: usual, isRequired: isRequired) }))
    if isRequired { notes.lacksDefault = true }
    guard let value, !isRequired || survey.makesUpValues else { throw NoValue() }
    return value
  }

  fileprivate func nested(at key: String) -> TypeProbe {
    var field = field(key)
    field.defaultValue = survey.decoding.defaultValue(of: Never.self, at: field.path, inherited: field.defaultValue)
    notes.fields.append(
      (
        key,
        { [inner = field.notes] in TypeShape.Field(key: key, shape: inner.shape, defaultValue: nil, isRequired: false) }
      ))
    return field
  }

  fileprivate func keys<Key: CodingKey>() -> [Key] {
    notes.caseNames = EnumCases.all(of: Key.self)?.map(\.stringValue) ?? []
    return notes.chosenCase.flatMap(Key.init(stringValue:)).map { [$0] } ?? []
  }
}

extension TypeProbe: Decoder, SingleValueDecodingContainer {
  var userInfo: [CodingUserInfoKey: Any] { [:] }
  var codingPath: [any CodingKey] { path.steps.map(PathCodingKey.init) }

  func singleValueContainer() -> any SingleValueDecodingContainer { self }
  func unkeyedContainer() throws -> any UnkeyedDecodingContainer { throw NoValue() }
  func decodeNil() -> Bool { false }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    let (shape, value) = examine(type)
    // A type that tries one form after another takes more than the first.
    notes.single = notes.single == nil ? shape : .unknown
    guard let value else { throw NoValue() }
    return value
  }

  func container<Key>(keyedBy type: Key.Type) -> KeyedDecodingContainer<Key> {
    notes.isKeyed = true
    return KeyedDecodingContainer(KeyedProbe(probe: self))
  }
}

private struct KeyedProbe<Key: CodingKey>: OptionalFieldReader {
  let probe: TypeProbe

  var codingPath: [any CodingKey] { probe.codingPath }
  var allKeys: [Key] { probe.keys() }

  func contains(_ key: Key) -> Bool { true }
  func decodeNil(forKey key: Key) -> Bool { false }
  func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    try probe.read(type, at: key.stringValue)
  }
  func superDecoder() -> any Decoder { probe.nested(at: "super") }
  func superDecoder(forKey key: Key) -> any Decoder { probe.nested(at: key.stringValue) }

  func nestedContainer<Nested>(keyedBy type: Nested.Type, forKey key: Key) -> KeyedDecodingContainer<Nested> {
    probe.nested(at: key.stringValue).container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try probe.nested(at: key.stringValue).unkeyedContainer()
  }

  func optional<Value: Decodable>(_ key: Key) throws -> Value? { try probe.read(Value?.self, at: key.stringValue) }
}
