import KnobsText

extension TOMLParser {
  mutating func scalar() throws(DocumentError) -> ConfigValue {
    let (text, start) = (scanner.text, scanner.offset)
    if let quote = scanner.current, quote == "\"" || quote == "'" {
      let isLong = text[start + 1] == quote && text[start + 2] == quote
      return .string(isLong ? try multiLineString() : try singleLineString())
    }
    func isWordByte(_ byte: UInt8) -> Bool { byte.isDottedKey || byte == ":" || byte == "+" }
    let isDateLong = scanner.skip(while: isWordByte).count == 10
    // A space may part a date from its time.
    if isDateLong, text[scanner.offset + 3] == ":", scanner.take(" ") {
      scanner.skip(while: isWordByte)
    }
    guard scanner.offset > start else { throw scanner.expected(.value) }
    let word = scanner.string(start..<scanner.offset)
    if let flag = Bool(word) { return .bool(flag) }
    if let number = Self.number(word) { return .number(number) }
    if DateTimeFields.isValid(word) { return .date(word) }
    throw scanner.error(.notTOML(word: word), at: start)
  }

  mutating func singleLineString() throws(DocumentError) -> String {
    let (start, quote) = (scanner.offset, scanner.current)
    scanner.offset += 1
    var result = ""
    while true {
      result += plainRun(quote: quote)
      guard let current = scanner.current, !current.isLineEnd else { throw scanner.error(.unclosedString, at: start) }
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
      guard let current = scanner.current else { throw scanner.error(.unclosedLongString, at: start) }
      if current == quote {
        let quotes = scanner.skip { $0 == quote }
        guard quotes.count <= 5 else { throw scanner.error(.tooManyQuotes, at: quotes.lowerBound) }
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
    return scanner.takeText { $0 == "\\" ? !hasEscapes : $0 != quote && !$0.isTOMLControl }
  }

  private mutating func escape() throws(DocumentError) -> String {
    let start = scanner.offset
    guard scanner.take("\\") else { throw scanner.error(.controlInString) }
    if scanner.take("e") { return "\u{1B}" }
    if let escaped = scanner.takeShortEscape() { return escaped }
    let digits =
      switch scanner.take(oneOf: "xuU") {
      case "x": 2
      case "u": 4
      case "U": 8
      default: throw scanner.expected(.escape)
      }
    guard let scalar = Unicode.Scalar(try scanner.hexadecimal(digits: digits)) else {
      throw scanner.error(.badUnicodeEscape, at: start)
    }
    return String(scalar)
  }

  private static func number(_ word: String) -> ConfigNumber? {
    if word.utf8.first != "0", word.utf8.allSatisfy(\.isDigit) { return ConfigNumber(decimal: word) }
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
      guard index > body.startIndex, index + 1 < body.endIndex else { return nil }
      guard isDigit(body[index - 1]), isDigit(body[index + 1]) else { return nil }
    }
    let digits = String(decoding: body.filter { $0 != "_" }, as: UTF8.self)
    guard radix == 10 else {
      guard digits.utf8.allSatisfy(isDigit) else { return nil }
      return UInt128(digits, radix: radix).map { ConfigNumber($0) }
    }
    if unsigned.first == "0", let second = unsigned.dropFirst().first {
      if second.isDigit || second == "_" { return nil }
    }
    return ConfigNumber(decimal: digits)
  }
}
