/// The four kinds of TOML date and time.
package enum TOMLDate {
  package static func isValid(_ word: String) -> Bool {
    var scanner = Scanner(Array(word.utf8))
    guard scanner.text[4] == "-" else { return time(&scanner) && scanner.isAtEnd }
    guard date(&scanner) else { return false }
    guard !scanner.isAtEnd else { return true }
    guard scanner.take("T") || scanner.take("t") || scanner.take(" "), time(&scanner) else { return false }
    if scanner.take("+") || scanner.take("-") {
      guard hoursAndMinutes(&scanner) else { return false }
    } else {
      _ = scanner.take("Z") || scanner.take("z")
    }
    return scanner.isAtEnd
  }

  private static func date(_ scanner: inout Scanner) -> Bool {
    guard let year = field(&scanner, in: 0...9999, width: 4), scanner.take("-"),
      let month = field(&scanner, in: 1...12),
      scanner.take("-")
    else { return false }
    let isLeap = year.isMultiple(of: 4) && (!year.isMultiple(of: 100) || year.isMultiple(of: 400))
    let days = month == 2 ? (isLeap ? 29 : 28) : [4, 6, 9, 11].contains(month) ? 30 : 31
    return field(&scanner, in: 1...days) != nil
  }

  private static func time(_ scanner: inout Scanner) -> Bool {
    guard hoursAndMinutes(&scanner) else { return false }
    guard scanner.take(":") else { return true }
    return field(&scanner, in: 0...60) != nil && (!scanner.take(".") || !scanner.skip(while: \.isDigit).isEmpty)
  }

  private static func hoursAndMinutes(_ scanner: inout Scanner) -> Bool {
    field(&scanner, in: 0...23) != nil && scanner.take(":") && field(&scanner, in: 0...59) != nil
  }

  private static func field(_ scanner: inout Scanner, in range: ClosedRange<Int>, width: Int = 2) -> Int? {
    let digits = scanner.skip(while: \.isDigit)
    return Int(scanner.string(digits)).flatMap { digits.count == width && range.contains($0) ? $0 : nil }
  }
}
