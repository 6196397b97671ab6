import KnobsGLib

/// Tells a `0` or a `1` that is a switch from one that is a number, by what its help says.
enum DigitSwitch {
  private static let wordsOfSwitch: PCREPattern = #"""
    (?ix) \A(?:whether|enables?|disables?|toggles?|turns?\s+o(?:n|ff))\b(?!.*\b(?:number|count|size|level)\s+of\b)
      | \bbool(?:ean)?\b | \b0\s*(?:/|\||or)\s*1\b | \b1\s*(?:/|\||or)\s*0\b
      | \b1\s*(?:[=:-]|to|for|means)?\s*\(?(?:on|enabled?|yes|true)\b
    """#
  private static let otherValue: PCREPattern = #"(?<![\w.])(?:[2-9]|\d\d|-1|\d\.\d)"#

  static func isCalledSwitch(_ text: String, by known: SettingDescription) -> Bool {
    guard text == "0" || text == "1", known.suggestions.allSatisfy(["0", "1"].contains), let help = known.fullHelp
    else { return false }
    return wordsOfSwitch.isFound(in: help) && !otherValue.isFound(in: help)
  }
}
