/// What a program makes of keys, beyond what its manual lists.
package struct KeyConventions: Sendable, Equatable {
  /// The word that turns a switch off when it stands before its name.
  package var negation: String?
  /// The section that is the same as the top of the file.
  package var top: String?
  /// Patterns for dotted keys that are valid although the manual does not list them.
  package var unlisted: [String]
  /// Whether only the file's name speaks for the manual, which may then be half understood.
  package var isGuessed: Bool = false

  package init(negation: String? = nil, top: String? = nil, unlisted: [String] = []) {
    self.negation = negation
    self.top = top
    self.unlisted = unlisted
  }
}
