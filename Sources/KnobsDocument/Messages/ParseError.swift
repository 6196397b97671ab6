import KnobsText

/// What is wrong, or doubtful, in a text that is being read.
package enum ParseError: Message {
  case isUTF32
  case invalidUTF16
  case mustBeUTF8
  case notUTF8(byte: UInt8)
  case valueIsNotUTF8
  case nulByte

  case expected(Expectation, found: FoundToken)
  case noValue
  case endsEarly
  case tooDeep
  case tooManyValues
  case unclosedString
  case unclosedLongString
  case unclosedQuote
  case unclosedValue
  case textAfterQuote
  case unknownEscape(allowed: [String])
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
  case unquotedText(word: String)
  case isKDL2
  case mixedArray
  case secretIsNoValue
  case malformedKey(String)

  /// What libyaml says, and what it was reading from which line.
  case libyaml(problem: String?, context: String?, line: Int)
  case tabInYAML
  case unknownAnchor(String)
  case tooManyAliasedValues
  case tooMuchAliasedText

  case repeatedKey(String)
  case overruledKey(String)
  case lineNotUnderstood
  case unclosedBlock
  case strayBrace

  package var text: String {
    switch self {
    case .isUTF32: tr("the file is in UTF-32; save it as UTF-8")
    case .invalidUTF16: tr("the file has the byte-order mark of UTF-16, but is not valid UTF-16")
    case .mustBeUTF8: tr("the file is in UTF-16, but TOML must be UTF-8")
    case .notUTF8(let byte):
      tr("the byte \(Self.name(of: byte)) is not UTF-8; if the file is in Latin-1 or the like, save it as UTF-8")
    case .valueIsNotUTF8: tr("This value is not UTF-8; enter it again, or save the file as UTF-8")
    case .nulByte: tr("this is a NUL byte, so the file is not text, or is UTF-16 without a byte-order mark")
    case .expected(let wanted, let found): tr("expected \(wanted.text), but \(found.text)")
    case .noValue: tr("expected a value")
    case .endsEarly: tr("unexpected end of file")
    case .tooDeep: tr("values are nested more than \(ConfigValue.depthLimit) deep")
    case .tooManyValues: tr("the file has more than \(ConfigValue.countLimit) values")
    case .unclosedString: tr("this string has no closing quote")
    case .unclosedLongString: tr("this string has no closing quotes")
    case .unclosedQuote: tr("this quote is not closed on its line")
    case .unclosedValue: tr("this value has no closing quote")
    case .textAfterQuote: tr("nothing may follow the closing quote")
    case .unknownEscape(let allowed): tr("a backslash must be followed by one of \(allowed.joined(separator: " "))")
    case .unclosedComment: tr("this comment is never closed with */")
    case .unclosedHeader: tr("this section header must end in ']'")
    case .tooManyQuotes: tr("too many quotes in a row")
    case .controlInString: tr("a control character in a string must be escaped")
    case .controlInComment: tr("a comment cannot hold a control character")
    case .badUnicodeEscape: tr("invalid Unicode escape")
    case .loneCarriageReturn: tr("a line must end in LF or CRLF, not in a lone CR")
    case .redefinition(let path, let line): tr("\(path) is already defined on line \(line)")
    case .notJSON(let word) where word.startsWithLetter, .unquotedText(let word):
      tr("\(word.excerpt) is not a value; text needs double quotes")
    case .isKDL2: tr("a value with # is KDL 2, but only KDL 1 can be read")
    case .mixedArray: tr("an array in brackets holds only plain values of one type; a list in parentheses holds any")
    case .notJSON(let word): tr("\(word.excerpt) is not a value; it is not a JSON number")
    case .notTOML(let word) where word.startsWithLetter:
      tr("\(word.excerpt) is not a value; text needs quotes")
    case .notTOML(let word):
      tr("\(word.excerpt) is not a value; it is no number or date, and text needs quotes")
    case .secretIsNoValue: tr("this is not a value; text needs double quotes")
    case .malformedKey(let key):
      tr(#"\#(key.quoted()) is not a key; write one like font.size, "a.b".c, keys[2].action or a."Name[de]""#)
    case .libyaml(nil, _, _): tr("this is not YAML")
    case .libyaml(let problem?, nil, _): problem
    case .libyaml(let problem?, let context?, let line):
      tr("\(problem) \(context) from line \(line)")
    case .tabInYAML: tr("a tab is not allowed here; YAML is indented with spaces")
    case .unknownAnchor(let name): tr("*\(name) has no finished anchor &\(name) before it")
    case .tooManyAliasedValues: tr("aliases expand to more than a million values")
    case .tooMuchAliasedText: tr("aliases expand to more than 32 MiB of text")
    case .repeatedKey(let key): tr("duplicate key \(key.quoted()); the last one is used")
    case .overruledKey(let key): tr("duplicate key \(key.quoted()); the first one is used")
    case .unclosedBlock: tr("what begins here is never closed")
    case .strayBrace: tr("this } closes no block")
    case .lineNotUnderstood: tr("cannot parse this line; it is left unchanged")
    }
  }

  var quotesValue: Bool {
    switch self {
    case .notJSON, .notTOML, .unquotedText, .unknownAnchor: true
    default: false
    }
  }

  private static func name(of byte: UInt8) -> String {
    "0x" + String(byte, radix: 16, uppercase: true)
  }
}

extension ParseError {
  /// What should stand at a place.
  package enum Expectation: Message {
    case value, key, quotedKey, sectionName
    case endOfFile, endOfLine, closingQuote
    case colonAfterKey, equalsAfterKey, bracketAfterSectionName
    case escape
    case hexadecimalDigits(Int)
    case sign(String)
    case commaOr(String)

    package var text: String {
      switch self {
      case .value: tr("a value")
      case .key: tr("a key")
      case .quotedKey: tr("a key in double quotes")
      case .sectionName: tr("a section name")
      case .endOfFile: tr("the end of the file")
      case .endOfLine: tr("the end of the line")
      case .closingQuote: tr("a closing quote")
      case .colonAfterKey: tr("':' after the key")
      case .equalsAfterKey: tr("'=' after the key")
      case .bracketAfterSectionName: tr("']' after the section name")
      case .escape: tr(#"an escape such as \n, \" or \\ after the backslash"#)
      case .hexadecimalDigits(let count): tr("\(count) hexadecimal digits")
      case .sign(let sign): "'\(sign)'"
      case .commaOr(let sign): tr("',' or '\(sign)'")
      }
    }
  }

  /// What stands there instead.
  package enum FoundToken: Message {
    case endOfFile
    case endOfLine
    case character(Unicode.Scalar)

    package var text: String {
      switch self {
      case .endOfFile: tr("the file ends here")
      case .endOfLine: tr("the line ends here")
      case .character(let scalar): tr("found \(Self.name(of: scalar))")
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

extension String {
  fileprivate var startsWithLetter: Bool { utf8.first?.isLetter == true }
  fileprivate var excerpt: String { ConfigValue.string(self).excerpt }
}
