/// What a `Decodable` type takes from a file.
package indirect enum TypeShape {
  package struct Field {
    package let key: String
    package let shape: TypeShape
    /// Nil also for an optional that is nil by default.
    package let defaultValue: ConfigValue?
    /// Whether the file must have it, for want of a default.
    package let isRequired: Bool
    /// The keys that the type's `init(from:)` falls back on while this one is absent.
    package internal(set) var formerKeys: [String] = []
  }

  case bool, text, fraction, url, date, duration
  case integer(ClosedRange<Int128>)
  case choice([ConfigValue])
  case optional(TypeShape)
  case list(TypeShape)
  case dictionary(TypeShape)
  case fields([Field])
  /// An enum with payloads: a table with the key of one case.
  case cases([Field])
  case unknown

  /// Finds it out by running initializers, with made-up values where `decoding` has no defaults.
  package init<Value: Decodable>(of type: Value.Type, decoding: ConfigDecoder) {
    self = TypeProbe(survey: TypeProbe.Survey(decoding, makesUpValues: true)).root(type)
  }

  /// The structs inside `type` for whose fields there is no default. Their initializers are given no value.
  package static func typesWithoutDefaults<Value: Decodable>(in type: Value.Type, decoding: ConfigDecoder) -> [String] {
    let survey = TypeProbe.Survey(decoding, makesUpValues: false)
    _ = TypeProbe(survey: survey).root(type)
    return survey.typesWithoutDefaults.uniqued()
  }
}

/// A type of the standard library's that holds values of another.
protocol ContainerType {
  static var empty: Self { get }
  static func shape(at probe: TypeProbe) -> TypeShape
}

extension Optional: ContainerType where Wrapped: Decodable {
  static var empty: Self { nil }
  static func shape(at probe: TypeProbe) -> TypeShape { .optional(probe.examine(Wrapped.self).shape) }
}

extension Array: ContainerType where Element: Decodable {
  static var empty: Self { [] }
  static func shape(at probe: TypeProbe) -> TypeShape { .list(probe.member(.index(0)).examine(Element.self).shape) }
}

extension Set: ContainerType where Element: Decodable {
  static var empty: Self { [] }
  static func shape(at probe: TypeProbe) -> TypeShape { [Element].shape(at: probe) }
}

extension Dictionary: ContainerType where Key: Decodable, Value: Decodable {
  static var empty: Self { [:] }
  static func shape(at probe: TypeProbe) -> TypeShape {
    let values = probe.member(.key("*")).examine(Value.self).shape
    switch probe.member(.key("*")).examine(Key.self).shape {
    case .text, .url: return .dictionary(values)
    case .choice(let names) where names.allSatisfy({ $0.string != nil }): return .dictionary(values)
    default: return Key.self is any CodingKeyRepresentable.Type ? .dictionary(values) : .unknown
    }
  }
}
