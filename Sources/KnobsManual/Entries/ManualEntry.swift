/// What a program's documentation, and the program itself, say of one setting.
package struct ManualEntry: Equatable, Sendable {
  package enum Kind: String, Sendable {
    case toggle, integer, decimal, text, path, list, table
  }

  package enum Mark: String, Sendable {
    /// The default is the one that the program has reported.
    case hasReportedDefault
    /// The help tells what it does when it is off.
    case describesOff
    /// The program takes it, but it is deprecated, an alias or undocumented. It has a row only while it is set.
    case isUnlisted
    /// It is from the page of a command, which may or may not take it from a file too.
    case isOfCommand
  }

  /// The tables that it may stand in, each by the keys that lead there. A `*` is any name, also in `key`.
  package var tables: [[String]]
  package var key: String
  package var help: String
  /// The title of its page or its group.
  package var topic: String?
  package var fallback: String?
  package var kind: Kind?
  package var choices: [String] = []
  /// The limits of a number, as the program prints them.
  package var minimum: String?
  package var maximum: String?
  package var marks: Set<Mark> = []

  package init(tables: [[String]], key: String, help: String) {
    self.tables = tables
    self.key = key
    self.help = help
  }
}
