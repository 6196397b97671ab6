extension UInt8 {
  /// What this letter stands for after a backslash in C, if it is one of `letters`.
  func controlCharacter(among letters: StaticString) -> UInt8? {
    guard isOne(of: letters) else { return nil }
    return switch self {
    case "a": 0x07
    case "b": 0x08
    case "t": 0x09
    case "n": 0x0A
    case "v": 0x0B
    case "f": 0x0C
    case "r": 0x0D
    case "e": 0x1B
    default: nil
    }
  }
}

extension ArraySlice<UInt8> {
  /// Without the first and the last byte, if both are the same one of `quotes`.
  func withoutQuotes(_ quotes: StaticString) -> ArraySlice<UInt8> {
    guard count > 1, first == last, first?.isOne(of: quotes) == true else { return self }
    return dropFirst().dropLast()
  }
}

extension Scanner {
  /// Reads what follows a backslash: up to three octal digits, one of `letters`, or a byte that stands for itself.
  mutating func takeOctalOrLetter(among letters: StaticString) -> UInt8 {
    guard let byte = current, !byte.isLineEnd else { return 0x5C }
    let digits = text.bytes[offset...].prefix(3).prefix { $0.isOne(of: "01234567") }
    offset += max(1, digits.count)
    guard digits.isEmpty else { return digits.reduce(0) { $0 &* 8 &+ ($1 - 0x30) } }
    return byte.controlCharacter(among: letters) ?? byte
  }
}

extension String {
  /// With a backslash before each of `special`.
  func backslashing(_ special: String) -> String {
    var result = ""
    for scalar in unicodeScalars {
      if special.unicodeScalars.contains(scalar) { result += "\\" }
      result.unicodeScalars.append(scalar)
    }
    return result
  }

  /// Whether it is not empty, and has only letters, digits, `_`, `-` and `signs`.
  func isWord(with signs: StaticString = "") -> Bool {
    !isEmpty && utf8.allSatisfy { $0.isBareKey || $0 >= 0x80 || $0.isOne(of: signs) }
  }

  /// Whether it is one of `names`, in which a `*` at one end stands for any text.
  func isAmong(_ names: [String]) -> Bool {
    names.contains { name in
      if name.hasPrefix("*") { return hasSuffix(name.dropFirst()) }
      return name.hasSuffix("*") ? hasPrefix(name.dropLast()) : name == self
    }
  }

  package func holds(anyOf signs: StaticString) -> Bool {
    utf8.contains { $0.isOne(of: signs) }
  }
}
