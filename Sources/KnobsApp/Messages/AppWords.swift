/// What Knobs' own windows say beyond any preferences window.
enum AppWords {
  static var name: String { "Knobs" }
  static var summary: String { "Settings windows for plain config files" }
  static var preferences: String { "Preferences" }

  static var files: String { "Files" }
  static var recent: String { "Recent" }
  static var found: String { "Found in Your Home Folder" }
  static var open: String { "Open…" }
  static var openFile: String { "Open a Config File" }
  static var openHelp: String {
    "TOML, JSON, YAML or INI. You can also drop a file on this window"
  }
  static var cannotOpen: String { "The file cannot be opened" }

  static var noSchema: String { "No schema" }
  static var askForSchema: String { "Choose Schema…" }
  static var chooseSchema: String { "Choose a Schema" }
  static var downloadSchema: String { "Download Schema" }
  static var useNoSchema: String { "Use No Schema" }
  static var schemaUnusable: String { "The schema cannot be used" }
  static var schemaOnTheWeb: String {
    "This file has a schema on the web, which describes all its settings."
  }

  static var dismiss: String { "Dismiss" }
  static var retry: String { "Retry" }
  static var cancel: String { "Cancel" }

  static func schema(_ name: String) -> String { "Schema: \(name)" }
}
