import Glibc
import KnobsGLib

/// A list of patterns with `*` and `?`, of which those after a `!` make exceptions.
struct NamePatterns {
  let wanted: [String]
  private let excepted: [String]

  init(_ words: [String]) {
    wanted = words.filter { !$0.hasPrefix("!") }
    excepted = words.filter { $0.hasPrefix("!") }.map { String($0.dropFirst()) }
  }

  /// Those in the arguments of a header.
  init(header text: String) {
    self.init(
      text.holds(anyOf: "\"'") ? text.shellWords : text.utf8.split(whereSeparator: \.isBlank).map(String.init(utf8:)))
  }

  init(commaSeparated text: String) {
    self.init(text.split(separator: ",").map(String.init))
  }

  var hasWildcards: Bool { wanted.contains { $0.holds(anyOf: "*?") } }

  /// For each pattern a name that fits it, and no pattern that is narrower.
  var examples: [String] { wanted.map(Self.example) }

  func matches(_ name: String) -> Bool {
    wanted.contains { Self.pattern($0, matches: name) } && !excepted.contains { Self.pattern($0, matches: name) }
  }

  /// Whether all that fits `other` fits these too.
  func include(_ other: NamePatterns) -> Bool {
    other.examples.allSatisfy(matches) && !excepted.map(Self.example).contains(where: other.matches)
  }

  private static func example(of pattern: String) -> String {
    guard pattern.holds(anyOf: "*?") else { return pattern }
    return pattern.replacing("*", with: "\u{1}\u{1}").replacing("?", with: "\u{1}")
  }

  private static func pattern(_ pattern: String, matches name: String) -> Bool {
    guard pattern.holds(anyOf: "*?") else { return pattern == name }
    return fnmatch(pattern.backslashing("[\\"), name, 0) == 0
  }
}
