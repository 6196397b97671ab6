/// Asks a file's own program about a new text, before that is saved. It runs on another thread, and may take seconds.
package protocol SaveCheck: Sendable {
  /// The program's name, for messages.
  var program: String { get }

  /// Only what `old` does not draw as well counts against `new`. Without `old` it is no edit, and all does.
  func verdict(on new: [UInt8], after old: [UInt8]?) -> CheckVerdict
}

package enum CheckVerdict: Equatable, Codable, Sendable {
  case accepted
  case refused([CheckDiagnostic])
  case unchecked(SkippedCheck)
}

/// One error, in the program's own words.
package struct CheckDiagnostic: Hashable, Codable, Sendable {
  package let words: String
  package let line: Int?

  package init(words: String, line: Int?) {
    self.words = words
    self.line = line
  }
}
