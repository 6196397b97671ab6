/// What a manual says of one setting.
package struct ManualEntry: Equatable, Sendable {
  package enum Kind: String, Sendable {
    case toggle, integer, decimal, list, table
  }

  /// The tables that it may stand in, each by the keys that lead there. A `*` is any name, also in `key`.
  package var tables: [[String]]
  package let key: String
  package let help: String
  /// The title of its page or its group.
  package var topic: String?
  package var fallback: String?
  package var kind: Kind?
  package var choices: [String] = []

  package init(tables: [[String]], key: String, help: String) {
    self.tables = tables
    self.key = key
    self.help = help
  }
}
