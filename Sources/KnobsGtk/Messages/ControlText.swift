/// All that the controls say by themselves.
enum ControlText {
  static var decrease: String { "Decrease" }
  static var increase: String { "Increase" }
  static var chooseFile: String { "Choose a File" }
  static var chooseFolder: String { "Choose a Folder" }
  static var select: String { "_Select" }
  static var showPassword: String { "Show" }
  static var hidePassword: String { "Hide" }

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

  static func badApplicationID(_ id: String) -> String {
    "\"\(id)\" is not an application id; one looks like org.example.App"
  }

  static func cannotAdopt(_ found: String, wanted: String) -> String {
    "Cannot adopt a \(found): this control needs a \(wanted)"
  }
}
