/// What a backslash means in roff's running text.
struct RoffEscapes {
  private typealias Scalars = Substring.UnicodeScalarView

  private static let characters: [String: String] = [
    "aq": "'", "dq": "\"", "lq": "\"", "rq": "\"", "oq": "'", "cq": "'",
    "em": "—", "en": "–", "hy": "-", "mi": "-", "bu": "•", "ti": "~", "ha": "^",
    "ga": "`", "aa": "'", "rs": "\\", "sl": "/", "ba": "|", "bv": "|", "mu": "×",
    "la": "<", "ra": ">", "<=": "≤", ">=": "≥", "->": "→", "<-": "←", "+-": "±",
    "co": "©", "de": "°", "mc": "µ", "Fo": "«", "Fc": "»", "ul": "_", "at": "@",
  ]

  /// The strings that the page defines, and those that any page may use.
  var strings: [String: String] = [
    "Aq": "'", "lq": "\"", "rq": "\"", "Lq": "\"", "Rq": "\"", "q": "\"",
    "Ba": "|", "Lt": "<", "Gt": ">", "Am": "&",
  ]

  /// Returns false if the text asks to be joined with the next line.
  @discardableResult
  func set(_ text: some StringProtocol, in builder: inout ParagraphBuilder) -> Bool {
    var rest = Substring(text).unicodeScalars
    while let scalar = rest.popFirst() {
      guard scalar == "\\" else {
        builder.add(scalar)
        continue
      }
      guard let letter = rest.popFirst(), letter != "c" else { return false }
      if letter == "\"" || letter == "#" { break }
      if letter == "f" {
        builder.isEmphasised = !["R", "P", "1", ""].contains(Self.name(from: &rest))
      } else {
        builder.add(meaning(of: letter, before: &rest))
      }
    }
    return true
  }

  func plain(_ text: String) -> String {
    var builder = ParagraphBuilder()
    set(text, in: &builder)
    return builder.finish().first?.plain ?? ""
  }

  private func meaning(of letter: Unicode.Scalar, before rest: inout Scalars) -> String {
    switch letter {
    case "(": return Self.character(Self.take(2, from: &rest))
    case "[": return Self.character(Self.take(upTo: "]", from: &rest))
    case "*": return strings[Self.name(from: &rest)] ?? ""
    case "e": return "\\"
    case "~", "0", "t": return " "
    case "m", "M", "n", "k", "F":
      _ = Self.name(from: &rest)
    case "h", "v", "w", "l", "L", "N", "X", "D", "o", "Z":
      if let quote = rest.popFirst() { _ = Self.take(upTo: quote, from: &rest) }
    case "s":
      rest = rest.drop { $0 == "+" || $0 == "-" }
      _ = Self.name(from: &rest)
    case "&", "%", ":", "|", "^", ")", "/", ",", "u", "d", "{", "}", "z", "p":
      break
    default:
      return String(letter)
    }
    return ""
  }

  private static func character(_ name: String) -> String {
    let code = name.hasPrefix("u") ? UInt32(name.dropFirst(), radix: 16) : nil
    return characters[name] ?? code.flatMap(Unicode.Scalar.init).map(String.init) ?? ""
  }

  /// One character, two after a parenthesis, or any number in brackets.
  private static func name(from rest: inout Scalars) -> String {
    switch rest.popFirst() {
    case "(": take(2, from: &rest)
    case "[": take(upTo: "]", from: &rest)
    case let letter: letter.map(String.init) ?? ""
    }
  }

  private static func take(_ count: Int, from rest: inout Scalars) -> String {
    defer { rest = rest.dropFirst(count) }
    return String(rest.prefix(count))
  }

  private static func take(upTo end: Unicode.Scalar, from rest: inout Scalars) -> String {
    let name = rest.prefix { $0 != end }
    rest = rest[name.endIndex...].dropFirst()
    return String(name)
  }
}
