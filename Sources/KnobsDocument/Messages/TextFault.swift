/// What is wrong, or doubtful, in a text that is being read.
package enum TextFault: Message {
  case isUTF32
  case invalidUTF16
  case mustBeUTF8
  case notUTF8(byte: UInt8)
  case nulByte

  case expected(Expectation, found: Finding)
  case noValue
  case endsEarly
  case tooDeep
  case unclosedString
  case unclosedLongString
  case unclosedQuote
  case unclosedValue
  case unclosedComment
  case unclosedHeader
  case tooManyQuotes
  case controlInString
  case controlInComment
  case badUnicodeEscape
  case loneCarriageReturn
  case redefinition(ConfigPath, line: Int)
  case notJSON(word: String)
  case notTOML(word: String)
  case malformedKey(String)

  /// What libyaml says, and what it was reading from which line.
  case libyaml(problem: String?, context: String?, line: Int)
  case tabInYAML
  case unknownAnchor(String)
  case tooManyAliasedValues

  case repeatedKey(String)
  case lineNotUnderstood

  package var text: String {
    switch self {
    case .isUTF32: "the file is in UTF-32; save it as UTF-8"
    case .invalidUTF16: "the file starts as UTF-16, but this is not valid UTF-16"
    case .mustBeUTF8: "the file is in UTF-16, but TOML must be UTF-8"
    case .notUTF8(let byte):
      "the byte 0x\(String(byte, radix: 16, uppercase: true)) is not UTF-8; "
        + "if the file is in Latin-1 or the like, save it as UTF-8"
    case .nulByte: "this is a NUL byte, so the file is not text"
    case .expected(let wanted, let found): "expected \(wanted.text), but \(found.text)"
    case .noValue: "expected a value"
    case .endsEarly: "the file ends too early"
    case .tooDeep: "values are nested more than \(ConfigValue.depthLimit) deep"
    case .unclosedString: "this string has no closing quote"
    case .unclosedLongString: "this string has no closing quotes"
    case .unclosedQuote: "this quote is not closed on its line"
    case .unclosedValue: "this value has no closing quote"
    case .unclosedComment: "this comment is never closed with */"
    case .unclosedHeader: "this section header must end in ']'"
    case .tooManyQuotes: "too many quotes in a row"
    case .controlInString: "a control character in a string must be escaped"
    case .controlInComment: "a comment cannot hold a control character"
    case .badUnicodeEscape: "this escape is not a Unicode character"
    case .loneCarriageReturn: "a line must end in LF or CRLF, not in a lone CR"
    case .redefinition(let path, let line): "\(path) is already defined on line \(line)"
    case .notJSON(let word):
      Self.notAValue(word, ifText: "text needs double quotes", else: "it is not a JSON number")
    case .notTOML(let word):
      Self.notAValue(word, ifText: "text needs quotes", else: "it is no number or date, and text needs quotes")
    case .malformedKey(let key):
      #"\#(key.quoted()) is not a key; write one like font.size, "a.b".c or keys[2].action"#
    case .libyaml(let problem, nil, _): problem ?? "this is not YAML"
    case .libyaml(let problem, let context?, let line):
      "\(problem ?? "this is not YAML") \(context) from line \(line)"
    case .tabInYAML: "a tab cannot stand here; YAML is indented with spaces"
    case .unknownAnchor(let name): "*\(name) has no finished anchor &\(name) before it"
    case .tooManyAliasedValues: "aliases stand for more than a million values"
    case .repeatedKey(let key): "the key \(key.quoted()) is repeated; the last one counts"
    case .lineNotUnderstood: "this line is not understood; it is kept as it is"
    }
  }

  private static func notAValue(_ word: String, ifText: String, else other: String) -> String {
    let advice = word.utf8.first?.isLetter == true ? ifText : other
    return "\(ConfigValue.string(word).excerpt) is not a value; \(advice)"
  }
}

extension TextFault {
  /// What should stand at a place.
  package enum Expectation: Message {
    case value, key, quotedKey, sectionName
    case endOfFile, endOfLine, closingQuote
    case colonAfterKey, equalsAfterKey, bracketAfterSectionName
    case escape, gitEscape
    case hexadecimalDigits(Int)
    case sign(String)
    case commaOr(String)

    package var text: String {
      switch self {
      case .value: "a value"
      case .key: "a key"
      case .quotedKey: "a key in double quotes"
      case .sectionName: "a section name"
      case .endOfFile: "the end of the file"
      case .endOfLine: "the end of the line"
      case .closingQuote: "a closing quote"
      case .colonAfterKey: "':' after the key"
      case .equalsAfterKey: "'=' after the key"
      case .bracketAfterSectionName: "']' after the section name"
      case .escape: #"an escape such as \n, \" or \\ after the backslash"#
      case .gitEscape: #"n, t, b, " or \ after the backslash"#
      case .hexadecimalDigits(let count): "\(count) hexadecimal digits"
      case .sign(let sign): "'\(sign)'"
      case .commaOr(let sign): "',' or '\(sign)'"
      }
    }
  }

  /// What stands there instead.
  package enum Finding: Message {
    case endOfFile
    case endOfLine
    case character(Unicode.Scalar)

    package var text: String {
      switch self {
      case .endOfFile: "the file ends here"
      case .endOfLine: "the line ends here"
      case .character(let scalar): "found \(Self.name(of: scalar))"
      }
    }

    /// A no-break space or a typographic quote looks like the real thing, so its number and name are given.
    private static func name(of scalar: Unicode.Scalar) -> String {
      if scalar.isASCII, !scalar.isControl { return "'\(scalar)'" }
      let digits = String(scalar.value, radix: 16, uppercase: true)
      let code = "U+" + digits.zeroPadded(to: 4)
      guard let name = scalar.properties.name else { return code }
      return "\(code) (\(name.lowercased()))"
    }
  }
}
