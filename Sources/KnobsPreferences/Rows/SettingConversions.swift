import KnobsDocument
import KnobsGLib

/// Between the value of a setting and that of its control. What text means is the setting's own business.
extension Conversion where Model == ConfigValue? {
  /// Also refuses what `rule` has a reason against. Only controls parse, so it runs on the main actor.
  func checked(by rule: @escaping @MainActor (ConfigValue) -> String?) -> Conversion {
    Conversion(format: format) { shown in
      let value = try parse(shown)
      let reason = MainActor.assumeIsolated { value.flatMap(rule) }
      if let reason { throw InvalidValue(reason) }
      return value
    }
  }
}

extension Conversion<ConfigValue?, String> {
  @MainActor
  static func text(of setting: any Setting) -> Conversion {
    let read: @MainActor (String) throws -> ConfigValue? = { text in
      if text.isEmpty, setting.isOptional { return nil }
      do throws(Refusal) {
        return try setting.value(of: text, from: .control)
      } catch {
        throw InvalidValue(error.text(about: setting.key))
      }
    }
    let spell = spelling(in: setting.control)
    return Conversion(
      format: { $0.map(spell) ?? "" },
      parse: { text in try MainActor.assumeIsolated { try read(text) } })
  }

  private static func spelling(in control: Control) -> @Sendable (ConfigValue) -> String {
    switch control {
    case .raw:
      return \.description
    case .decimal:
      let digits = Conversion<Double, String>.decimal(separator: Environment.decimalSeparator)
      return { digits.format($0.number?.double ?? 0) }
    default:
      return \.plainText
    }
  }
}

extension Conversion<ConfigValue?, Int128> {
  static var wholeNumber: Conversion {
    Conversion(format: { $0?.number?.exactly() ?? 0 }, parse: { .integer($0) })
  }
}

extension Conversion<ConfigValue?, Double> {
  static var number: Conversion {
    Conversion(format: { $0?.number?.double ?? 0 }, parse: { .float($0) })
  }
}

extension Conversion<ConfigValue?, Bool> {
  static var flag: Conversion {
    Conversion(format: { $0?.bool ?? false }, parse: { .bool($0) })
  }
}

extension Conversion<ConfigValue?, ConfigValue?> {
  /// An absent key is the choice `nil` of an optional field.
  static var choice: Conversion {
    Conversion(format: { $0 ?? .null }, parse: { $0 == .null ? nil : $0 })
  }
}
