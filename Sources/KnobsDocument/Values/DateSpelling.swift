/// The spellings of a date, a time or both, as TOML has them after RFC 3339.
package enum DateSpelling {
  package static func isValid(_ word: String) -> Bool {
    var scanner = Scanner(SourceText(word))
    guard scanner.text[4] == "-" else { return time(&scanner) && scanner.isAtEnd }
    guard date(&scanner) else { return false }
    guard !scanner.isAtEnd else { return true }
    guard !scanner.take(oneOf: "Tt ").isEmpty, time(&scanner) else { return false }
    if scanner.take("+") || scanner.take("-") {
      guard hoursAndMinutes(&scanner) else { return false }
    } else {
      _ = scanner.take(oneOf: "Zz")
    }
    return scanner.isAtEnd
  }

  private static func date(_ scanner: inout Scanner) -> Bool {
    guard let year = field(&scanner, in: 0...9999, width: 4), scanner.take("-"),
      let month = field(&scanner, in: 1...12),
      scanner.take("-")
    else { return false }
    let isLeap = year.isMultiple(of: year.isMultiple(of: 100) ? 400 : 4)
    let days =
      switch month {
      case 2: isLeap ? 29 : 28
      case 4, 6, 9, 11: 30
      default: 31
      }
    return field(&scanner, in: 1...days) != nil
  }

  private static func time(_ scanner: inout Scanner) -> Bool {
    guard hoursAndMinutes(&scanner) else { return false }
    guard scanner.take(":") else { return true }
    guard field(&scanner, in: 0...60) != nil else { return false }
    return !scanner.take(".") || !scanner.skip(while: \.isDigit).isEmpty
  }

  private static func hoursAndMinutes(_ scanner: inout Scanner) -> Bool {
    field(&scanner, in: 0...23) != nil && scanner.take(":") && field(&scanner, in: 0...59) != nil
  }

  private static func field(_ scanner: inout Scanner, in range: ClosedRange<Int>, width: Int = 2) -> Int? {
    let digits = scanner.takeText(while: \.isDigit)
    guard digits.count == width, let number = Int(digits) else { return nil }
    return range.contains(number) ? number : nil
  }
}
