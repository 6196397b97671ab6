import KnobsDocument
import KnobsStore

/// Reads the VALUE of `knobs set` as the type that the setting has.
@MainActor
struct ValueReader {
  let format: ConfigFormat

  /// A value of the setting's type, if one is known.
  let present: ConfigValue?
  let setting: Setting?

  func read(_ text: String) throws(InvalidValue) -> ConfigValue {
    let guess = try? ConfigValue(json: text)
    switch present {
    case .string(let old)? where format.isTextual:
      // "false" for a switch that the file spells "yes" becomes "no".
      return SwitchWord(old) != nil ? Bool(text).map { .bool($0) } ?? .string(text) : .string(text)
    case .string(let old)? where format == .yaml:
      guard let word = SwitchWord(old), old.count > 1, Bool(old) == nil, let flag = Bool(text) else {
        return .string(text)
      }
      return .string(word.word(for: flag))
    case .string?:
      return .string(text)
    case .bool?:
      guard let word = SwitchWord(text) else { throw refusal(text, "Use true or false") }
      return .bool(word.isOn)
    case .number(let old)?:
      // Only TOML, and a form, have whole numbers as a type of their own.
      let mustBeWhole = old.isInteger && format == .toml
      guard let number = Self.number(text), number.isInteger || !mustBeWhole else {
        throw refusal(text, mustBeWhole ? "Enter a whole number" : "Enter a number")
      }
      return .number(old.isInteger ? number : number.asFloat)
    case .date?:
      guard TOMLDate.isValid(text) else { throw refusal(text, "Enter a date or a time such as 2024-05-27T07:32:00Z") }
      return .date(text)
    case .list?:
      guard let guess, guess.list != nil else {
        throw refusal(text, #"This is a list: give it as JSON, like ["a", "b"], or set one item with KEY[0]"#)
      }
      return guess
    case .table?:
      guard let guess, guess.table != nil else {
        throw refusal(text, #"This is a table: give it as JSON, like {"a": 1}, or set one of its keys"#)
      }
      return guess
    case .null?, nil:
      // JSON here allows comments and blanks, which in a bare VALUE are part of a text.
      guard !format.isTextual, let guess, !guess.isScalar || guess.plainText == text, guess != .null || format != .toml
      else { return .string(text) }
      return guess
    }
  }

  func read(json text: String) throws(InvalidValue) -> ConfigValue {
    let value: ConfigValue
    do {
      value = try ConfigValue(json: text)
    } catch {
      throw InvalidValue("VALUE is not JSON: \(error.message)")
    }
    return Self.restoring(value, like: present, asText: format.isTextual)
  }

  /// Undoes what printing JSON does to dates and infinities, so that the output of `get` can be set again.
  private static func restoring(_ value: ConfigValue, like old: ConfigValue?, asText: Bool) -> ConfigValue {
    switch (value, old) {
    case (.table(let table), _):
      .table(ConfigTable(table.map { ($0.key, restoring($0.value, like: old?[.key($0.key)], asText: asText)) }))
    case (.list(let items), _): .list(items.enumerated().map { restoring($1, like: old?[.index($0)], asText: asText) })
    case (.string(let text), .date?) where TOMLDate.isValid(text): .date(text)
    case (.string(let text), .number(let number)?) where !number.isInteger && ["inf", "-inf", "nan"].contains(text):
      .float(Double(text) ?? .nan)
    default: asText ? .string(value.plainText) : value
    }
  }

  private static func number(_ text: String) -> ConfigNumber? {
    if let number = ConfigNumber(decimal: text) { return number }
    if ["inf", "-inf", "nan"].contains(text) { return Double(text).map { ConfigNumber($0) } }
    let radix = ["0x": 16, "0o": 8, "0b": 2][text.prefix(2)]
    return radix.flatMap { UInt128(text.dropFirst(2), radix: $0) }.map { ConfigNumber($0) }
  }

  private func refusal(_ text: String, _ advice: String) -> InvalidValue {
    InvalidValue(setting.map { $0.advice(for: .string(text)) ?? advice } ?? advice + ". To change its type, use --json")
  }
}
