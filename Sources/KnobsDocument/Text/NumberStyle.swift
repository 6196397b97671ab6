/// Writes a number the way the one that it replaces was written.
enum NumberStyle {
  static func radix(of spelling: String) -> Int {
    spelling.hasPrefix("0x") ? 16 : spelling.hasPrefix("0o") ? 8 : spelling.hasPrefix("0b") ? 2 : 10
  }

  static func spell(_ number: ConfigNumber, like old: String) -> String {
    let radix = radix(of: old)
    guard number.isInteger else { return number.text }
    // To YAML 1.1 a leading zero means octal, as in a file's mode, so the digits keep theirs.
    if old.count > 1, old.hasPrefix("0"), old.utf8.allSatisfy(\.isDigit), !number.text.hasPrefix("-") {
      return String(repeating: "0", count: max(1, old.count - number.text.count)) + number.text
    }
    guard radix != 10, let magnitude: UInt128 = number.exactly() else {
      return old.contains("_") && old.allSatisfy({ "0123456789_+-".contains($0) }) ? grouped(number.text) : number.text
    }
    let oldDigits = old.dropFirst(2).filter { $0 != "_" }
    let digits = String(magnitude, radix: radix, uppercase: !oldDigits.contains(where: \.isLowercase))
    // Leading zeros show that the width matters, as it does for a colour.
    let width = oldDigits.first == "0" || (radix == 16 && oldDigits.count == 6) ? oldDigits.count : 0
    return old.prefix(2) + String(repeating: "0", count: max(0, width - digits.count)) + digits
  }

  private static func grouped(_ text: String) -> String {
    var result = ""
    for (position, character) in text.reversed().enumerated() {
      if position > 0, position.isMultiple(of: 3), character != "-" { result.append("_") }
      result.append(character)
    }
    return String(result.reversed())
  }
}
