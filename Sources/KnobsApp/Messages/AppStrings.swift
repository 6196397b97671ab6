import KnobsDocument
import KnobsText

/// What Knobs' own windows say beyond any preferences window.
enum AppStrings {
  static var name: String { "Knobs" }
  static var summary: String { tr("One window for every setting of your desktop") }
  static var preferences: String { tr("Preferences") }

  static var home: String { tr("All Programs") }
  static var common: String { tr("Common") }
  static var add: String { tr("Add") }
  static var askToAdd: String { tr("Add…") }
  static var remove: String { tr("Remove") }
  static var saveAnyway: String { tr("Save Anyway") }
  static var nothingChanged: String { tr("Nothing was changed") }
  static var atNextStart: String { tr("applies at the next start") }

  static var folder: String { tr("Folder") }
  static var sameAsElsewhere: String { tr("The same as elsewhere") }
  static var needsFullPath: String { tr("Choose a folder, or type its path from ~ or / on.") }
  static var needsOneField: String { tr("Fill in what is to be different in this folder.") }
  static func needsDesktop(_ name: String) -> String { tr("many of these have an effect only under \(name)") }
  static func identity(in place: String) -> String { tr("In \(place)") }
  static func remove(_ title: String) -> String { tr("Remove \(title)") }

  static var chooseItsFile: String { tr("Choose one of its files") }
  static var open: String { tr("Open…") }
  static var openFile: String { tr("Open a Config File") }
  static var openHelp: String {
    tr("TOML, JSON, YAML or INI. You can also drop a file on this window")
  }
  static var cannotOpen: String { tr("The file cannot be opened") }

  static var noSchema: String { tr("No schema") }
  static var askForSchema: String { tr("Choose Schema…") }
  static var chooseSchema: String { tr("Choose a Schema") }
  static var downloadSchema: String { tr("Download Schema") }
  static var useNoSchema: String { tr("Use No Schema") }
  static var schemaUnusable: String { tr("The schema cannot be used") }
  static var schemaOnTheWeb: String {
    tr("This file has a schema on the web, which describes all its settings.")
  }

  static var useSchema: String { tr("Use Schema") }
  static var lookUp: String { tr("Look It Up") }
  static var catalogueMayHelp: String {
    tr("The catalogue on the web may have a schema that describes all settings of this file.")
  }
  static var reload: String { tr("Reload") }
  static var reloadAnyway: String { tr("Reload Anyway") }
  static var dismiss: String { tr("Dismiss") }
  static var retry: String { tr("Retry") }
  static var cancel: String { tr("Cancel") }

  static var askForFormat: String { tr("Choose Format…") }
  static var detectFormat: String { tr("Detect Automatically") }

  static func format(_ format: ConfigFormat) -> String {
    format.foreignReason == nil ? tr("Format: \(format.name)") : tr("Unknown format")
  }

  static func noRows(because reason: ForeignFileReason) -> String {
    tr("There are no settings to show: \(reason.text).")
  }

  static func schemaMayFit(_ name: String) -> String {
    tr("The schema “\(name)” is for files of this name, but other programs use the name too.")
  }

  static func manualWouldHelp(_ name: String) -> String {
    tr("Install \(name) to see all settings of this program, with their help.")
  }

  static func startsAsCopy(of path: String) -> String {
    tr("This file does not exist yet. Your first change makes it, as a copy of \(path).")
  }

  static func badProfile(_ id: String) -> String { tr("The profile “\(id)” cannot be used") }
  static func needsReload(_ program: String) -> String { tr("\(program) reads the change when it is reloaded.") }
  static func reload(_ program: String) -> String { tr("Reload \(program)") }
  static func reloading(_ program: String) -> String { tr("Reloading \(program)…") }
  static func reloaded(_ program: String) -> String { tr("\(program) has been told to reload.") }
  static func manual(_ name: String) -> String { tr("Manual: \(name)") }
  static func schema(_ name: String) -> String { tr("Schema: \(name)") }
}
