import KnobsDescription
import KnobsDocument
import KnobsGLib

/// What people call a program's settings, as its profile has that.
package struct KeywordSource: DescriptionSource {
  /// By their keys in lower case. Most are no patterns, and a form has thousands of settings.
  private var exact: [String: [String]] = [:]
  private var patterns: [(pattern: String, words: [String])] = []

  package init(_ descriptions: ProfileDescriptions) {
    for (key, words) in descriptions.keywords.entries {
      let lowered = words.map { $0.lowercased() }
      if Glob.hasWildcards(key) { patterns.append((key, lowered)) } else { exact[key.lowercased()] = lowered }
    }
  }

  /// A key counts in any table, and a dotted one in just that.
  package func description(of place: KeyContext, in file: DescribedFile, after known: SettingDescription)
    -> SettingDescription
  {
    var description = SettingDescription()
    guard let key = place.path.lastKey, !exact.isEmpty || !patterns.isEmpty else { return description }
    let dotted = place.path.keys.joined(separator: ".").inLowerCase
    description.keywords = exact[dotted] ?? exact[key.inLowerCase] ?? []
    description.keywords += patterns.filter { dotted.matches(anyOf: [$0.pattern]) }.flatMap(\.words)
    return description
  }
}
