/// A struct whose `init()` gives the fields that a file lacks.
///
/// A struct in a list, a dictionary, an optional or a payload needs it, since the store's defaults say nothing of
/// those. Without it, all that users have saved is withheld from the app once the struct gains a field.
///
/// ```swift
/// struct Server: Codable, Equatable, HasDefaults { var host = ""; var verify = true }
/// ```
public protocol HasDefaults {
  /// Makes a value with every field at its default.
  init()
}

/// The default of one place in a file.
struct DefaultValue {
  enum Source {
    /// The store's defaults and the system's files. Only these may stand in for a value that cannot be read.
    case store
    case type
    /// What a row adds. It gives no optional fields, whose absence has always meant nil.
    case row
  }

  /// Nil for an optional that is nil.
  let value: ConfigValue?
  let source: Source

  /// Nil if there is no table here that could have the field.
  subscript(key: String) -> DefaultValue? {
    value?.table.map { DefaultValue(value: $0[key], source: source) }
  }
}

extension ConfigDecoder {
  /// What the struct around it says comes first, then the type itself, and then a row.
  func defaultValue(of type: Any.Type, at path: ConfigPath, inherited: DefaultValue?) -> DefaultValue? {
    if let value = inherited?.value {
      return inherited?.source == .row && type is any HasDefaults.Type
        ? DefaultValue(value: value, source: .type) : inherited
    }
    if let own = (type as? any HasDefaults.Type)?.init() as? any Encodable {
      return DefaultValue(value: ConfigValue(encoding: own), source: .type)
    }
    return templates.isEmpty ? nil : templates[path.shape].map { DefaultValue(value: $0, source: .row) }
  }
}
