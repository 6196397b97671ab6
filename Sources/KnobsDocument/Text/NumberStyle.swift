import KnobsText

/// Writes a number the way the one that it replaces was written.
enum NumberStyle {
  static func radix(of spelling: String) -> Int {
    if spelling.hasPrefix("0x") { return 16 }
    if spelling.hasPrefix("0o") { return 8 }
    return spelling.hasPrefix("0b") ? 2 : 10
  }

  static func spell(_ number: ConfigNumber, like old: String) -> String {
    guard number.isInteger else { return number.text }
    let radix = radix(of: old)
    guard radix != 10, let magnitude: UInt128 = number.exactly() else {
      let isGrouped = old.contains("_") && old.allSatisfy("0123456789_+-".contains)
      return isGrouped ? grouped(number.text) : number.text
    }
    let oldDigits = old.dropFirst(2).filter { $0 != "_" }
    let isLowercase = oldDigits.contains(where: \.isLowercase)
    let digits = String(magnitude, radix: radix, uppercase: !isLowercase)
    // Leading zeros show that the width matters, as it does for a colour.
    let keepsWidth = oldDigits.first == "0" || (radix == 16 && oldDigits.count == 6)
    return old.prefix(2) + digits.zeroPadded(to: keepsWidth ? oldDigits.count : 0)
  }

  private static func grouped(_ text: String) -> String {
    var result = ""
    for (position, character) in text.reversed().enumerated() {
      if position > 0, position.isMultiple(of: 3), character != "-" {
        result.append("_")
      }
      result.append(character)
    }
    return String(result.reversed())
  }
}
