import KnobsText

/// All that the controls say by themselves.
package enum ControlStrings {
  static var decrease: String { tr("Decrease") }
  static var increase: String { tr("Increase") }
  static var chooseFile: String { tr("Choose a File") }
  static var chooseFolder: String { tr("Choose a Folder") }
  static var select: String { tr("_Select") }
  static var showPassword: String { tr("Show") }
  static var hidePassword: String { tr("Hide") }

  static var mainMenu: String { tr("Main Menu") }
  static var searchChoices: String { tr("Search") }
  static var noChoiceFound: String { tr("No Results Found") }
  static var chooseDate: String { tr("Choose a Date") }
  static var setDate: String { tr("Set Date") }

  static var noShortcut: String { tr("Disabled") }
  static var record: String { tr("Record") }
  static var recordKeys: String { tr("Record Keys") }
  package static var pressKeys: String { tr("Press the keys…") }
  static var pressShortcut: String { tr("Press a shortcut…") }
  static var needsModifier: String { tr("Add Ctrl, Alt or Super…") }
  static var recordingHelp: String {
    tr("Escape cancels, and Backspace disables the shortcut")
  }
  static var clearShortcut: String { tr("Disable Shortcut") }

  static var addItem: String { tr("Add Item") }
  static var duplicate: String { tr("Duplicate") }
  static var remove: String { tr("Remove") }
  static var dragToMove: String { tr("Drag to Move") }
  package static var moveUp: String { tr("Move Up") }
  package static var moveDown: String { tr("Move Down") }
  static var name: String { tr("Name") }
  static var newName: String { tr("New name") }
  static var add: String { tr("Add") }
  static var enterName: String { tr("Enter a name") }
  static var nameIsTaken: String { tr("This name is taken") }

  static var pickOne: String { tr("Pick one of the choices") }
  static var leadingZeros: String { tr("A number has no leading zeros") }
  package static var tooLongToEdit: String {
    tr("This text is too long to be edited here")
  }
  static var holdsNUL: String {
    tr("This text holds a NUL character and cannot be edited here")
  }
  static var noEditor: String { tr("No text editor is installed") }

  static func holdsAtMost(bytes: Int) -> String {
    tr("This field holds at most \(bytes) bytes")
  }

  static func noDisplay(program: String) -> String {
    tr("\(program): cannot open a window: there is no display at DISPLAY or WAYLAND_DISPLAY")
  }

}
