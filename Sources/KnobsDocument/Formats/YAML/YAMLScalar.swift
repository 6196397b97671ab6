/// The meaning of a scalar under YAML 1.2's core schema, and the spellings that 1.1 reads the same way.
enum YAMLScalar {
  private static let coreTags: String = "tag:yaml.org,2002:"
  private static let oldBooleans: Set<String> = ["y", "n", "yes", "no", "on", "off"]

  static func value(_ text: String, isPlain: Bool, tag: String?) -> ConfigValue {
    guard let tag, tag.hasPrefix(coreTags) else { return isPlain && tag != "!" ? value(plain: text) : .string(text) }
    switch tag.dropFirst(coreTags.count) {
    case "int", "bool", "null":
      return value(plain: text)
    case "float":
      let value = value(plain: text)
      return value.number.map { .number($0.asFloat) } ?? value
    default:
      return .string(text)
    }
  }

  /// Whether a tag only names one of the types that values have anyway.
  static func isCore(tag: String?) -> Bool {
    tag == "!" || ["str", "int", "float", "bool", "null", "seq", "map"].contains { tag == coreTags + $0 }
  }

  static func value(plain text: String) -> ConfigValue {
    if text.utf8.first?.isDigit == true { return number(text) ?? .string(text) }
    switch text {
    case "", "~", "null", "Null", "NULL": return .null
    case "true", "True", "TRUE": return .bool(true)
    case "false", "False", "FALSE": return .bool(false)
    case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF": return .float(.infinity)
    case "-.inf", "-.Inf", "-.INF": return .float(-.infinity)
    case ".nan", ".NaN", ".NAN": return .float(.nan)
    default: break
    }
    return text.utf8.first?.isOne(of: "+-.") == true ? number(text) ?? .string(text) : .string(text)
  }

  private static func number(_ text: String) -> ConfigValue? {
    let radix = NumberStyle.radix(of: text)
    if radix == 8 || radix == 16, text.utf8.dropFirst(2).allSatisfy(\.isHexDigit),
      let number = UInt128(text.dropFirst(2), radix: radix)
    {
      return .integer(number)
    }
    return ConfigNumber(decimal: text).map { .number($0) }
  }

  /// Whether YAML 1.1 reads this word as true or false, as many programs still do.
  static func isOldBoolean(_ text: String) -> Bool { oldBooleans.contains(text.lowercased()) }

  /// Whether both versions read `text`, without quotes, as that very string.
  static func canBePlain(_ text: String, isInFlow: Bool) -> Bool {
    let bytes = Array(text.utf8)
    guard let first = bytes.first, let last = bytes.last else { return false }
    if first.isOne(of: " ?:,[]{}#&*!|>'\"%@`") || last.isOne(of: " :") { return false }
    if isInFlow, bytes.contains(where: { $0.isOne(of: ",[]{}:?") }) { return false }
    for (byte, next) in zip(bytes, bytes.dropFirst()) {
      if byte == ":", next.isBlank { return false }
      if byte.isBlank, next == "#" { return false }
    }
    for start in ["- ", "---", "..."] where bytes.starts(with: start.utf8) { return false }
    if ["-", "=", "<<"].contains(text) || text.hasControls() { return false }
    if isOldBoolean(text) || mayBeOldNumber(bytes) { return false }
    return value(plain: text) == .string(text)
  }

  /// YAML 1.1 has more numbers than 1.2 (0b1, 1_000, 1:30), and dates.
  private static func mayBeOldNumber(_ bytes: [UInt8]) -> Bool {
    guard bytes.first?.isOne(of: "0123456789+-.") == true else { return false }
    return bytes.allSatisfy { $0.isHexDigit || $0.isOne(of: "_:.+-xoTtZ ") }
  }

  static func spell(_ number: ConfigNumber, like old: String) -> String {
    guard number.isFinite else { return number.text == "-inf" ? "-.inf" : "." + number.text }
    // Another base stays, because the file has it already. YAML 1.2 has no digit groups.
    guard number.leadingZeros == 0 else { return number.textAsTyped }
    guard !number.isInteger else { return NumberStyle.spell(number, like: NumberStyle.radix(of: old) == 10 ? "" : old) }
    // 1.1 wants a point in a float, and a sign in its exponent.
    let parts = number.text.lowercased().split(separator: "e")
    guard parts.count == 2 else { return number.text }
    let point = parts[0].contains(".") ? "" : ".0"
    let sign = parts[1].first?.isNumber == true ? "+" : ""
    return "\(parts[0])\(point)e\(sign)\(parts[1])"
  }
}
