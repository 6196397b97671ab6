import KnobsSession
import KnobsText

/// What the window says of exporting settings, and of applying those of another machine.
enum TransferStrings {
  static var transfer: String { tr("Transfer") }
  static var heading: String { tr("Take Your Settings to Another Computer") }
  static var help: String { tr("One small text file has the settings that you have made, for all programs") }
  static var export: String { tr("Export") }
  static var `import`: String { tr("Import") }
  static var exportTitle: String { tr("Export Settings") }
  static var importTitle: String { tr("Import Settings") }
  static var askToExport: String { tr("Export Settings…") }
  static var askToImport: String { tr("Import Settings…") }
  static var exportHelp: String { tr("You choose which. Passwords and tokens are left out") }
  static var importHelp: String { tr("You see each line before it is written. Other settings stay as they are") }
  static var nothingToExport: String { tr("There is nothing to export") }
  static var nothingIsSet: String { tr("None of the installed programs has settings of yours yet.") }
  static var settings: String { tr("Settings") }
  static var file: String { tr("The File") }
  static var fileName: String { "settings.toml" }
  static var askToSave: String { tr("Save…") }
  static var apply: String { tr("Apply") }
  static var lines: String { tr("Lines to Be Written") }
  static var nothingWouldChange: String { tr("Nothing would change.") }
  static var caution: String {
    tr("Settings can make programs run commands. Read the lines if the file is not your own.")
  }

  static func reading(_ file: String) -> String { tr("Reading \(file)…") }
  static func exported(to path: String) -> String { tr("Exported to \(path).") }
  static func secretsLeftOut(_ keys: String) -> String { tr("Left out as secrets: \(keys)") }
  static func startsWith(_ path: String) -> String {
    tr("\(path) is new, and starts as this copy of the program’s own file")
  }
  static func refused(_ reason: String) -> String { tr("\(reason). Leave that out to apply the rest.") }

  static func cannotBeApplied(_ count: Int) -> String {
    tr(
      "\(count) setting cannot be applied here, and is left out.",
      plural: "\(count) settings cannot be applied here, and are left out.", count: count)
  }

  static func imported(files count: Int) -> String {
    tr(
      "\(count) file has been changed. Running programs need a reload or a restart.",
      plural: "\(count) files have been changed. Running programs need a reload or a restart.", count: count)
  }

  static func obstacle(_ outlook: SettingsImport.Outlook) -> String? {
    switch outlook {
    case .changes: nil
    case .isSoAlready: tr("is so already")
    case .isRefused(let reason): reason
    }
  }
}
