import KnobsGLib

/// Under whose name a file's history is kept, and how much of it.
package struct HistoryPolicy: Equatable, Sendable {
  package static let versionCounts: ClosedRange<Int> = 1...1000

  private let chosenAuthor: String?
  let versionsToKeep: Int

  /// Set while a plan for several sources is being written, so that their versions are known to belong together.
  package var batch: String?
  package var reader: History.Reader?

  /// Without an `author`, the name is that of the user's account.
  package init(author: String?, versionsToKeep: Int) {
    chosenAuthor = author
    self.versionsToKeep = versionsToKeep
  }

  /// Only a save asks, because looking up an account may go over the network.
  var author: String { chosenAuthor ?? Environment.accountName }
}
