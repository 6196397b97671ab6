extension TOMLParser {
  mutating func scalar() throws(DocumentError) -> ConfigValue {
    if scanner.current == "\"" || scanner.current == "'" {
      let isLong =
        scanner.text[scanner.offset + 1] == scanner.current && scanner.text[scanner.offset + 2] == scanner.current
      return .string(isLong ? try multiLineString() : try singleLineString())
    }
    let start = scanner.offset
    func isWordByte(_ byte: UInt8) -> Bool { byte.isBareKey || byte == "." || byte == ":" || byte == "+" }
    scanner.skip(while: isWordByte)
    // A space may part a date from its time.
    if scanner.offset == start + 10, scanner.current == " ", scanner.text[scanner.offset + 3] == ":" {
      scanner.offset += 1
      scanner.skip(while: isWordByte)
    }
    guard scanner.offset > start else { throw scanner.expected("a value") }
    let word = scanner.string(start..<scanner.offset)
    if let flag = Bool(word) { return .bool(flag) }
    if let number = Self.number(word) { return .number(number) }
    if TOMLDate.isValid(word) { return .date(word) }
    let advice =
      word.utf8.first?.isLetter == true ? "text needs quotes" : "it is no number or date, and text needs quotes"
    throw scanner.error("\(ConfigValue.string(word).excerpt) is not a value; \(advice)", at: start)
  }

  mutating func singleLineString() throws(DocumentError) -> String {
    let (start, quote) = (scanner.offset, scanner.current)
    scanner.offset += 1
    var result = ""
    while true {
      result += plainRun(quote: quote)
      guard let current = scanner.current, !current.isLineEnd else {
        throw scanner.error("this string has no closing quote", at: start)
      }
      if current == quote {
        scanner.offset += 1
        return result
      }
      result += try escape()
    }
  }

  private mutating func multiLineString() throws(DocumentError) -> String {
    let (start, quote) = (scanner.offset, scanner.current)
    scanner.offset += 3
    _ = try takeLineEnd()
    var result = ""
    while true {
      result += plainRun(quote: quote)
      guard let current = scanner.current else { throw scanner.error("this string has no closing quotes", at: start) }
      if current == quote {
        let quotes = scanner.skip { $0 == quote }
        guard quotes.count <= 5 else { throw scanner.error("too many quotes in a row", at: quotes.lowerBound) }
        guard quotes.count < 3 else { return result + scanner.string(quotes.dropLast(3)) }
        result += scanner.string(quotes)
      } else if try takeLineEnd() {
        result += "\n"
      } else if current == "\\", scanner.text.isBlankLine(at: scanner.offset + 1) {
        scanner.offset += 1
        repeat { scanner.skip(while: \.isBlank) } while try takeLineEnd()
      } else {
        result += try escape()
      }
    }
  }

  private mutating func plainRun(quote: UInt8?) -> String {
    let hasEscapes = quote == "\""
    return scanner.string(scanner.skip { $0 != quote && !$0.isTOMLControl && !(hasEscapes && $0 == "\\") })
  }

  private mutating func escape() throws(DocumentError) -> String {
    let start = scanner.offset
    guard scanner.take("\\") else { throw scanner.error("a control character in a string must be escaped") }
    if let escaped = scanner.take("e") ? "\u{1B}" : scanner.takeShortEscape() { return escaped }
    guard let digits = scanner.take("x") ? 2 : scanner.take("u") ? 4 : scanner.take("U") ? 8 : nil else {
      throw scanner.expected("an escape such as \\n, \\\" or \\\\ after the backslash")
    }
    guard let scalar = Unicode.Scalar(try scanner.hexadecimal(digits: digits)) else {
      throw scanner.error("this escape is not a Unicode character", at: start)
    }
    return String(scalar)
  }

  private static func number(_ word: String) -> ConfigNumber? {
    let bytes = Array(word.utf8)
    let unsigned = bytes.dropFirst(bytes[0] == "+" || bytes[0] == "-" ? 1 : 0)
    if unsigned.elementsEqual("inf".utf8) || unsigned.elementsEqual("nan".utf8) {
      return Double(word).map { ConfigNumber($0) }
    }
    let radix = NumberStyle.radix(of: word)
    let isDigit: (UInt8) -> Bool = radix == 16 ? \.isHexDigit : \.isDigit
    let body = radix == 10 ? bytes[...] : bytes.dropFirst(2)
    // An underscore and a point need a digit on each side.
    for index in body.indices where body[index] == "_" || body[index] == "." {
      guard index > body.startIndex, index + 1 < body.endIndex, isDigit(body[index - 1]), isDigit(body[index + 1])
      else { return nil }
    }
    let digits = String(decoding: body.filter { $0 != "_" }, as: UTF8.self)
    guard radix == 10 else {
      return digits.utf8.allSatisfy(isDigit) ? UInt128(digits, radix: radix).map { ConfigNumber($0) } : nil
    }
    if unsigned.first == "0", let second = unsigned.dropFirst().first, second.isDigit || second == "_" { return nil }
    return ConfigNumber(decimal: digits)
  }
}
