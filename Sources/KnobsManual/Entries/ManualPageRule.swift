import KnobsGLib

/// Where the settings stand in a manual page, and where they belong in the file.
package struct ManualPageRule: Sendable, Equatable {
  private static let asides: [String] = [
    "name", "synopsis", "files", "see also", "example*", "author*", "notes", "bugs",
    "history", "copyright", "exit *", "environment*", "return value*", "signals", "*format*",
  ]

  /// Patterns for the headings that have settings under them. Without any, all but the usual asides may.
  package var headings: [String] = []
  /// What a tag has right before and after a key. An empty suffix means that nothing follows.
  package var prefix: String = ""
  package var suffix: String?
  /// Patterns for the names that are no settings.
  package var skipped: [String] = []
  /// The tables that the keys belong in, each as patterns for its steps. Without any, the page has to tell.
  package var tables: [[String]] = []

  package init() {}

  func allows(afterKey rest: String) -> Bool {
    guard let suffix else { return true }
    return suffix.isEmpty ? rest.isEmpty : rest.trimmed.hasPrefix(suffix)
  }

  func covers(_ chapter: ManualSection) -> Bool {
    guard headings.isEmpty else { return chapter.headings.contains { $0.matches(anyOf: headings) } }
    return chapter.headings.first?.matches(anyOf: Self.asides) == false
  }
}
