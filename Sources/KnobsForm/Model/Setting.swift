import KnobsDescription
import KnobsDocument

/// One row of a form. The window never asks whether it stands for a field of a struct or a key of a file.
///
/// Its properties give the present state. A window follows the ``RowState`` that the store publishes of them.
@MainActor
package protocol Setting: AnyObject {
  // What it is.

  var title: String { get }
  var description: SettingDescription { get }
  var control: Control { get }
  var provenance: SettingProvenance { get }
  var style: RowStyle { get }

  /// The keys that the row changes: none for a row that only shows or does something, several for a computed field.
  var keys: [ConfigPath] { get }

  /// What its user knows it by: an app's setting by its title, and that of a config file by its key.
  var nameInMessages: String? { get }

  /// Whether it is the row of this field of a struct.
  func edits(field: AnyKeyPath) -> Bool

  /// Whether emptying its control takes the value away.
  var isOptional: Bool { get }
  var isSecret: Bool { get }

  // Its state.

  /// The value in effect, if its control can show it.
  var currentValue: ConfigValue? { get }

  /// The default as its control would show it.
  var defaultValue: ConfigValue? { get }
  var origin: ValueOrigin { get }
  var problem: SettingProblem? { get }

  /// How the program might misread what the user has entered.
  var warning: ValueWarning? { get }

  /// What other lines of its program's files have to do with it.
  var lineNotes: [LineNote] { get }
  /// Whether its value is that of such a line.
  var isInherited: Bool { get }
  /// Nil for a row that always takes input.
  var isEnabled: Derived<Bool>? { get }

  /// What is known about it that its control does not show.
  var facts: [SettingFact] { get }

  /// The rows of a list or a table.
  var page: Form.Page? { get }

  /// Whether those count among the form's rows, which are searched and listed. A schema may nest without end.
  var listsItsRows: Bool { get }
  var searchText: SearchText { get }

  // Changing it.

  /// ``currentValue`` for a control to bind to. What a user enters there goes to the store, by way of its
  /// edit handler. Code changes a setting with ``perform(_:)``, never by writing this.
  var value: Observable<ConfigValue?> { get }

  /// Why a control must not write this value.
  func refusal(of value: ConfigValue) -> Refusal?

  /// The value that a text stands for.
  func value(of text: String, from source: InputOrigin) throws(Refusal) -> ConfigValue

  var availableActions: Set<AvailableAction> { get }

  /// For a table, the names to offer for a new key.
  var completions: [String] { get }
  /// Whether it is one of several whose order counts: an item, or a block such as a host.
  var hasPosition: Bool { get }
  /// Where it stands among those, once it is in the file.
  var position: ItemPosition? { get }
  /// Whether a key that is added here can be made a table, where it would not be one by itself.
  var takesSections: Bool { get }

  /// The kind of value that its control is for, and the kinds that the user may pick in its place.
  var variant: Variant? { get }
  var alternatives: [Variant] { get }

  /// Returns the key to go to afterwards, if that is another one.
  @discardableResult
  func perform(_ action: SettingAction) throws(Refusal) -> ConfigPath?
}

extension Setting {
  /// The key, for a row that has exactly one.
  package var key: ConfigPath? { keys.count == 1 ? keys.first : nil }

  /// Whether the file has a value for it, even if that is the default.
  package var isSet: Bool { origin == .file }
  package var help: String? { description.fullHelp }

  // What most settings do without.

  package var nameInMessages: String? { key?.shown }
  package var style: RowStyle { RowStyle() }
  package var isOptional: Bool { false }
  package var isEnabled: Derived<Bool>? { nil }
  package var listsItsRows: Bool { isSet }
  package var warning: ValueWarning? { nil }
  package var lineNotes: [LineNote] { [] }
  package var isInherited: Bool { false }
  package var completions: [String] { [] }
  package var hasPosition: Bool { provenance == .item }
  package var position: ItemPosition? { nil }
  package var takesSections: Bool { false }
  package var alternatives: [Variant] { [] }
  package func edits(field: AnyKeyPath) -> Bool { false }

  /// Whether it stands for something in the file, or may come to, and edits that.
  package var canBeSet: Bool { variant != nil || (!keys.isEmpty && !(self is ValuelessSetting)) }
}

package struct ItemPosition: Equatable {
  package let index: Int
  package let count: Int

  var moves: Set<AvailableAction> {
    var moves: Set<AvailableAction> = []
    if index > 0, index < count { moves.insert(.moveUp) }
    if index + 1 < count { moves.insert(.moveDown) }
    return moves
  }
}

/// How a setting comes to be in a form.
package enum SettingProvenance {
  /// A description names it.
  case declared
  /// The user named it, in a table whose description leaves the names open.
  case entry
  case item
  /// It is in a file, or a part of one, that nothing but the file itself describes.
  case found
  /// It is in a table whose description does not know it.
  case unknown
}

/// Where the value of a setting comes from.
package enum ValueOrigin {
  case file
  /// A wider block or another file.
  case inherited
  case byDefault
  case commentedOut
  /// The user has added the setting, but not given it a value yet.
  case pending
  case nowhere
}

/// What can be done to a setting just now.
package enum AvailableAction {
  case reset, rename, duplicate, moveUp, moveDown, setDefault, setNull, addKey, addItem
  /// Its kind is only a guess, so text that its control refuses can be stored all the same.
  case useText
  /// What refuses a value is a schema, which may be out of date.
  case overrule
  /// What it adds is a block that the user names, such as a host.
  case addBlock
  /// A plain name makes a section, and one with a dot a key in a section.
  case addOnlySections
  /// Its text has something that its reader could expand, and now does not, or does.
  case expand, keepLiteral
}

package enum SettingAction {
  /// Stores this value.
  case set(ConfigValue)
  /// The same for a text whose variables are live, or are not.
  case write(ConfigValue, Expansion)
  /// Stores the default, or the value of the line that is commented out.
  case setDefault
  /// Takes its keys out of the file.
  case reset
  case rename(to: String)
  case duplicate
  case move(by: Int)
  case addKey(String)
  case addSection(String)
  case addItem
  /// Takes another kind of value. One that is set is carried over, or replaced if the new control needs no typing.
  case pick(Variant)
  /// Overrules a guess at the kind, and stores this text.
  case useText(String)
  /// Does that although a schema or a doubt may be against it.
  indirect case overruling(SettingAction)
}

/// Where a text comes from, which decides how freely it is read.
package enum InputOrigin {
  /// The setting's own control: it must be of that control's kind.
  case control
  /// The command line: it may be of any kind that the setting allows.
  case argument
  case json
}
