import KnobsBinding

/// How an app's author wants a row to look and to behave, beyond what its field says.
package struct RowStyle {
  package var unit: String?
  package var placeholder: String?
  package var appliesOnCommit: Bool = false

  /// Whether the rows of a list stand on its own page.
  var isInline: Bool = false
  package var addTitle: String?
  /// The title of an item that has none.
  var itemName: String?

  // For the rows of Knobs' own pages.

  /// Whether it has the edge of a row that is set.
  package var isMarked: Bool = false

  /// What stands before the control: an icon that `meaning` explains, keys, and buttons.
  package var badge: (icon: String, meaning: String)?
  package var keys: String?
  package var commands: [RowCommand] = []

  /// Lines under its title that are never folded away, and what stands under the whole row.
  package var summary: String?
  package var remark: Derived<RowRemark?>?

  package init() {}
}

/// A button of a row, with its title or else with an icon.
package struct RowCommand {
  package let title: String
  /// What a screen reader calls it, which tells it from those of the other rows.
  package let name: String
  package let icon: String?
  package let perform: @MainActor () -> Void

  package init(_ title: String, name: String, icon: String? = nil, perform: @escaping @MainActor () -> Void) {
    (self.title, self.name, self.icon, self.perform) = (title, name, icon, perform)
  }
}

/// A text with a link after it.
package struct RowRemark: Equatable {
  package let text: String
  package let isWarning: Bool
  package let command: RowCommand

  package init(_ text: String, isWarning: Bool, command: RowCommand) {
    (self.text, self.isWarning, self.command) = (text, isWarning, command)
  }

  package static func == (left: RowRemark, right: RowRemark) -> Bool { left.text == right.text }
}
