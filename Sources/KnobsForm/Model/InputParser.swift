import KnobsDescription
import KnobsDocument
import KnobsGLib

/// Turns what a person wrote into a value for one key.
struct InputParser {
  private static let notFinite: [String] = ["inf", "-inf", "nan"]

  let key: ConfigPath
  let traits: FormatTraits

  /// The text of a control, which is for one kind of value.
  func value(of text: String, as kind: ValueKind) throws(Refusal) -> ConfigValue {
    switch kind {
    case .integer(let range):
      guard let number = try? Conversion.integer(in: range).parse(text) else {
        throw refusal(.wholeNumberWithin(range))
      }
      return .integer(number)
    case .decimal(let range):
      do {
        let separator = Environment.decimalSeparator
        return .float(try Conversion.decimal(in: range, separator: separator).parse(text))
      } catch {
        throw .value(ValueProblem(at: key, VerbatimMessage("\(error)")))
      }
    case .date:
      guard let date = kind.value(of: text) else { throw refusal(.date) }
      return date
    case .raw:
      return try json(text, orElse: InputError.json)
    default:
      return .string(text)
    }
  }

  /// An argument, as the type of `example`. Without one it is what it looks like.
  func value(of text: String, like example: ConfigValue?) throws(InputError) -> ConfigValue {
    let json = try? ConfigValue(json: text)
    switch example {
    case .string(let old)?:
      // "false" for a switch that the file spells "yes" becomes "no".
      guard traits.isTextual, BooleanWord(old) != nil, let flag = Bool(text) else { return .string(text) }
      return .bool(flag)
    case .bool?:
      guard let flag = ValueKind.toggle.value(of: text) else { throw .bool }
      return flag
    case .number(let old)?:
      return .number(try number(text, like: old))
    case .date?:
      guard let date = ValueKind.date.value(of: text) else { throw .date }
      return date
    case .list?:
      guard let json, json.list != nil else { throw .listAsJSON }
      return json
    case .table?:
      guard let json, json.table != nil else { throw .tableAsJSON }
      return json
    case .null?, nil:
      guard let json, !traits.isTextual, json != .null || traits.hasNull else { return .string(text) }
      // JSON here allows comments and blanks, which in a bare argument are part of a text.
      return json.isScalar && json.plainText != text ? .string(text) : json
    }
  }

  /// The values that an argument may mean under an enforced description, likeliest first.
  func readings(of text: String, under description: SettingDescription, present: ConfigValue?, isText: Bool)
    -> [ConfigValue]
  {
    var json = try? ConfigValue(json: text)
    let takesNull = description.isNullable && traits.hasNull
    if json?.isScalar == true, json != .null || !takesNull { json = nil }
    let kinds = description.variants.map(\.kind)
    var typed = kinds.filter { $0 != .list && $0 != .text }.compactMap { $0.value(of: text) }
    if kinds.contains(.text) { typed.removeAll { $0.plainText != text } }
    let plain: ConfigValue = present?.type == .date ? .date(text) : .string(text)
    let staysText = isText && present?.string != nil && json == nil
    var readings = staysText ? [plain] : []
    // "1" is a number before it is true.
    readings += typed.filter { $0.bool == nil } + typed.filter { $0.bool != nil }
    if let json { readings.append(json) }
    return readings + [plain]
  }

  func value(ofJSON text: String, replacing old: ConfigValue?) throws(Refusal) -> ConfigValue {
    restoring(try json(text, orElse: InputError.argumentIsNotJSON), like: old)
  }

  func refusal(_ inputError: InputError) -> Refusal { Refusal(inputError, at: key) }

  private func json(_ text: String, orElse inputError: (DocumentError.Reason) -> InputError) throws(Refusal)
    -> ConfigValue
  {
    do {
      return try ConfigValue(json: text)
    } catch {
      throw refusal(inputError(error.reason))
    }
  }

  /// Undoes what printing JSON does to dates and infinities, so that the output of `get` can be set again.
  private func restoring(_ value: ConfigValue, like old: ConfigValue?) -> ConfigValue {
    guard value.isScalar else { return value.mappingMembers { restoring($1, like: old?[$0]) } }
    if traits.isTextual {
      return value.bool == nil ? .string(value.plainText) : value
    }
    guard let text = value.string else { return value }
    switch old?.type {
    case .date: return ValueKind.date.typed(value)
    case .number where Self.notFinite.contains(text): return .float(Double(text) ?? .nan)
    default: return value
    }
  }

  private func number(_ text: String, like old: ConfigNumber) throws(InputError) -> ConfigNumber {
    let mustBeWhole = old.isInteger && traits.tellsWholeNumbersApart
    guard let number = Self.number(text), number.isInteger || !mustBeWhole else {
      throw mustBeWhole ? .wholeNumber : .number
    }
    return old.isInteger ? number : number.asFloat
  }

  private static func number(_ text: String) -> ConfigNumber? {
    if let number = ValueKind.anyDecimal.value(of: text)?.number { return number }
    if notFinite.contains(text) { return Double(text).map { ConfigNumber($0) } }
    guard let radix = ["0x": 16, "0o": 8, "0b": 2][text.prefix(2)] else { return nil }
    return UInt128(text.dropFirst(2), radix: radix).map { ConfigNumber($0) }
  }
}
