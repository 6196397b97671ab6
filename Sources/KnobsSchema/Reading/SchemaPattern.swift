import KnobsGLib

/// A regular expression in ECMAScript's spelling, with a limit on its time.
final class SchemaPattern {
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

  /// How long one match, and all slow matches together, may take.
  private static let slowMatch: Duration = .milliseconds(2)
  private static let patience: Duration = .milliseconds(300)

  private let regex: PCREPattern?
  private var slowTime: Duration = .zero

  init(_ text: String) {
    regex = PCREPattern(Self.translate(text))
  }

  /// Lets a pattern that has used up its time be tried again.
  func startAfresh() {
    slowTime = .zero
  }

  func test(_ subject: String) -> Outcome {
    guard let regex else { return .unreadable }
    guard slowTime < Self.patience else { return .exhausted }
    let stopwatch = Stopwatch()
    let isMatch = regex.matches(subject)
    let time = stopwatch.elapsed
    if time > Self.slowMatch { slowTime += time }
    guard let isMatch else { return .exhausted }
    return isMatch ? .matches : .differs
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
        result += isInClass ? members : "[\(members)]"
        // A hyphen after it must not make a range.
        if isInClass, rest.first == "-" { result += "\\" }
      default:
        result += "\\\(letter)"
      }
    }
    return result
  }
}
