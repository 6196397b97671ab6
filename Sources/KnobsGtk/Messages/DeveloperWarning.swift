/// Mistakes in an app's code. They are for its author, and are not translated.
enum DeveloperWarning {
  static func badApplicationID(_ id: String) -> String {
    "\"\(id)\" is not an application id; one looks like org.example.App"
  }

  static func badShortcut(_ text: String) -> String {
    "\"\(text)\" is not a shortcut; one looks like <Control>q"
  }

  static func cannotAdopt(_ found: String, wanted: String) -> String {
    "Cannot adopt a \(found): this control needs a \(wanted)"
  }
}
