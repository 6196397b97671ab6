import KnobsDocument

/// Between the values of a form and those of the controls.
extension Conversion where Model == ConfigValue? {
  /// Also refuses what `rule` has advice against. Only controls parse, so it runs on the main actor.
  func checked(by rule: @escaping @MainActor (ConfigValue) -> String?) -> Conversion {
    Conversion(format: format) { shown in
      let value = try parse(shown)
      if let advice = MainActor.assumeIsolated({ value.flatMap(rule) }) { throw InvalidValue(advice) }
      return value
    }
  }
}

extension Conversion<ConfigValue?, String> {
  static func text(isOptional: Bool) -> Conversion {
    Conversion(format: { $0?.plainText ?? "" }, parse: { isOptional && $0.isEmpty ? nil : .string($0) })
  }

  static var date: Conversion {
    Conversion(
      format: { $0?.plainText ?? "" },
      parse: { text in
        guard TOMLDate.isValid(text) else { throw InvalidValue("Enter a date or a time such as 2024-05-27T07:32:00Z") }
        return .date(text)
      })
  }

  static var json: Conversion {
    Conversion(
      format: { $0?.description ?? "" },
      parse: { text in
        do throws(DocumentError) {
          return try ConfigValue(json: text)
        } catch {
          throw InvalidValue("Enter JSON: \(error.message)")
        }
      })
  }

  /// Digits, or no text for no value.
  static func optional<Number>(_ digits: Conversion<Number, String>, as value: Conversion<ConfigValue?, Number>)
    -> Conversion
  {
    Conversion(
      format: { $0 == nil ? "" : digits.format(value.format($0)) },
      parse: { $0.isEmpty ? nil : try value.parse(digits.parse($0)) })
  }
}

extension Conversion<ConfigValue?, Int128> {
  static var wholeNumber: Conversion { Conversion(format: { $0?.number?.exactly() ?? 0 }, parse: { .integer($0) }) }
}

extension Conversion<ConfigValue?, Double> {
  static var number: Conversion { Conversion(format: { $0?.number?.double ?? 0 }, parse: { .float($0) }) }
}

extension Conversion<ConfigValue?, Bool> {
  static var flag: Conversion { Conversion(format: { $0?.bool ?? false }, parse: { .bool($0) }) }
}

extension Conversion<ConfigValue?, ConfigValue?> {
  /// An absent key is the choice `nil` of an optional field.
  static var choice: Conversion { Conversion(format: { $0 ?? .null }, parse: { $0 == .null ? nil : $0 }) }
}
