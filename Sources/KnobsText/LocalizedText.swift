import Synchronization

/// The user's language for an English text. `scripts/translations` collects the texts from the calls.
package func tr(_ phrase: LocalizedText) -> String {
  phrase.filling(TranslationCatalog.current?.text(phrase.pattern) ?? phrase.pattern)
}

/// The same for a text of the catalogue.
package func translation(of english: String) -> String {
  english.isEmpty ? english : TranslationCatalog.current?.text(english) ?? english
}

/// The form that the user's language has for `count`. Both phrases must have the same values in the same order.
package func tr(_ one: LocalizedText, plural: LocalizedText, count: Int) -> String {
  let english = count == 1 ? one.pattern : plural.pattern
  return plural.filling(TranslationCatalog.current?.plural(one.pattern, plural.pattern, count) ?? english)
}

/// Where translations come from. Until one is installed, all is English.
package struct TranslationCatalog: Sendable {
  private static let installed: Mutex<TranslationCatalog?> = Mutex(nil)

  fileprivate static var current: TranslationCatalog? { installed.withLock { $0 } }

  fileprivate let text: @Sendable (String) -> String
  fileprivate let plural: @Sendable (String, String, Int) -> String

  package static func install(
    text: @escaping @Sendable (String) -> String,
    plural: @escaping @Sendable (_ one: String, _ many: String, _ count: Int) -> String
  ) {
    installed.withLock { $0 = TranslationCatalog(text: text, plural: plural) }
  }
}

/// A string literal as gettext wants it: a pattern with `%s` for each value, and the values.
package struct LocalizedText: ExpressibleByStringInterpolation, StringInterpolationProtocol {
  fileprivate var pattern: String = ""
  private var values: [String] = []

  package init(literalCapacity: Int, interpolationCount: Int) {}

  package init(stringInterpolation: LocalizedText) {
    self = stringInterpolation
  }

  package init(stringLiteral text: String) {
    appendLiteral(text)
  }

  package mutating func appendLiteral(_ text: String) {
    guard text.hasPercentSign else {
      pattern += text
      return
    }
    pattern += text.split(separator: "%", omittingEmptySubsequences: false).joined(separator: "%%")
  }

  package mutating func appendInterpolation(_ value: some Any) {
    pattern += "%s"
    values.append("\(value)")
  }

  /// Puts the values into a pattern, which may reorder them as `%2$s` does. A place without a value stays empty.
  fileprivate func filling(_ pattern: String) -> String {
    guard pattern.hasPercentSign else { return pattern }
    var rest = pattern.unicodeScalars[...]
    var text = ""
    var next = 0
    while let scalar = rest.popFirst() {
      guard scalar == "%" else {
        text.unicodeScalars.append(scalar)
        continue
      }
      let position = rest.prefix { $0 != "s" && $0 != "%" }
      rest = rest.dropFirst(position.count)
      guard rest.popFirst() == "s" else {
        text += "%"
        continue
      }
      next = Int(String(position.dropLast())) ?? next + 1
      if next > 0, next <= values.count { text += values[next - 1] }
    }
    return text
  }
}

extension String {
  fileprivate var hasPercentSign: Bool { utf8.contains(UInt8(ascii: "%")) }
}
