import CGLib
import KnobsDocument

/// A regular expression in ECMAScript's spelling, run by GRegex, which gives up where Swift's would run for minutes.
final class Pattern {
  enum Outcome {
    case matches
    case differs
    /// The expression is not one that GRegex reads.
    case unreadable
    /// Matching would take too long.
    case exhausted
  }

  private static let categories: [String: String] = [
    "Letter": "L", "Uppercase_Letter": "Lu", "Lowercase_Letter": "Ll", "Number": "N", "digit": "Nd", "Mark": "M",
    "Punctuation": "P", "Symbol": "S",
  ]

  /// How long one match, and all slow matches together, may take, in microseconds.
  private static let slowMatch: Int = 2000
  private static let patience: Int = 300_000

  private let regex: OpaquePointer?
  private var slowTime: Int = 0

  init(_ text: String) {
    regex = g_regex_new(Self.translate(text), G_REGEX_DOLLAR_ENDONLY, GRegexMatchFlags(0), nil)
  }

  deinit {
    if let regex { g_regex_unref(regex) }
  }

  /// Lets a pattern that has used up its time be tried again.
  func startAfresh() {
    slowTime = 0
  }

  func test(_ subject: String) -> Outcome {
    guard let regex else { return .unreadable }
    guard slowTime < Self.patience else { return .exhausted }
    var error: UnsafeMutablePointer<GError>?
    defer { g_clear_error(&error) }
    let start = g_get_monotonic_time()
    let isMatch = g_regex_match_full(regex, subject, subject.utf8.count, 0, GRegexMatchFlags(0), nil, &error) != 0
    let time = g_get_monotonic_time() - start
    if time > Self.slowMatch { slowTime += time }
    return error != nil ? .exhausted : isMatch ? .matches : .differs
  }

  /// Rewrites what PCRE spells differently. Digits and word characters are ASCII in ECMAScript, but not in GRegex.
  private static func translate(_ text: String) -> String {
    var (result, rest, isInClass) = ("", text.unicodeScalars[...], false)
    func braced() -> String {
      let inner = rest.dropFirst().prefix { $0 != "}" }
      rest = rest.dropFirst(inner.count + 2)
      return String(inner)
    }
    while let scalar = rest.popFirst() {
      if scalar == "[", !isInClass, rest.starts(with: ["^", "]"]) {
        (result, rest) = (result + #"[\s\S]"#, rest.dropFirst(2))
        continue
      }
      guard scalar == "\\", let letter = rest.popFirst() else {
        isInClass = scalar == "[" || (isInClass && scalar != "]")
        result += scalar == "\0" ? #"\x00"# : String(scalar)
        continue
      }
      switch letter {
      case "u" where rest.first == "{":
        result += "\\x{\(braced())}"
      case "u":
        (result, rest) = (result + "\\x{\(String(rest.prefix(4)))}", rest.dropFirst(4))
      case "p" where rest.first == "{", "P" where rest.first == "{":
        let name = braced().split(separator: "=").last.map(String.init) ?? ""
        result += "\\\(letter){\(categories[name] ?? name)}"
      case "d", "w":
        let members = letter == "d" ? "0-9" : "A-Za-z0-9_"
        result += !isInClass ? "[\(members)]" : rest.first == "-" ? members + "\\" : members
      default:
        result += "\\\(letter)"
      }
    }
    return result
  }
}
