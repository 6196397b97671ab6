/// All that the controls say by themselves.
enum ControlText {
  static var decrease: String { "Decrease" }
  static var increase: String { "Increase" }
  static var chooseFile: String { "Choose a File" }
  static var chooseFolder: String { "Choose a Folder" }
  static var select: String { "_Select" }
  static var showPassword: String { "Show" }
  static var hidePassword: String { "Hide" }

  static var mainMenu: String { "Main Menu" }
  static var searchChoices: String { "Search" }
  static var noChoiceFound: String { "No Results Found" }
  static var chooseDate: String { "Choose a Date" }
  static var setDate: String { "Set Date" }

  static var noShortcut: String { "Disabled" }
  static var pressShortcut: String { "Press a shortcut…" }
  static var needsModifier: String { "Add Ctrl, Alt or Super…" }
  static var recordingHelp: String { "Escape cancels, and Backspace disables the shortcut" }
  static var clearShortcut: String { "Disable Shortcut" }

  static var addItem: String { "Add Item" }
  static var duplicate: String { "Duplicate" }
  static var remove: String { "Remove" }
  static var moveUp: String { "Move Up" }
  static var moveDown: String { "Move Down" }
  static var name: String { "Name" }
  static var newName: String { "New name" }
  static var add: String { "Add" }
  static var enterName: String { "Enter a name" }
  static var nameIsTaken: String { "This name is taken" }

  static var pickOne: String { "Pick one of the choices" }
  static var leadingZeros: String { "A number has no leading zeros" }
  static var tooLongToEdit: String { "This text is too long to be edited here" }
  static var holdsNUL: String {
    "This text holds a NUL character and cannot be edited here"
  }
  static var noEditor: String { "No text editor is installed" }

  static func holdsAtMost(bytes: Int) -> String {
    "This field holds at most \(bytes) bytes"
  }

  static func noDisplay(program: String) -> String {
    "\(program): cannot open a window: no display answers at DISPLAY or WAYLAND_DISPLAY"
  }

}
