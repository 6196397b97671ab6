import KnobsGLib
import KnobsPreferences
import KnobsSession

/// The page from which settings are exported, and applied from another machine.
@MainActor
final class TransferPage {
  private unowned let home: HomeWindow

  init(in home: HomeWindow) {
    self.home = home
  }

  var page: Form.Page {
    Form.Page(title: TransferStrings.transfer, id: "transfer", icon: "send-to-symbolic") { [rows] in
      [Form.Group(title: TransferStrings.heading, help: TransferStrings.help, settings: rows)]
    }
  }

  var commands: [WindowCommand] {
    [
      WindowCommand(TransferStrings.askToExport) { [unowned self] _ in export() },
      WindowCommand(TransferStrings.askToImport) { [unowned self] _ in chooseFile() },
    ]
  }

  private lazy var rows: [any Setting] = [
    ValuelessSetting(
      TransferStrings.exportTitle, help: TransferStrings.exportHelp, keywords: ["backup", "dotfiles", "copy settings"],
      control: .button(TransferStrings.export + "…", status: nil) { [unowned self] in export() }),
    ValuelessSetting(
      TransferStrings.importTitle, help: TransferStrings.importHelp, keywords: ["apply", "restore", "new computer"],
      control: .button(TransferStrings.import + "…", status: nil) { [unowned self] in chooseFile() }),
  ]

  private func export() {
    guard let window = home.window else { return }
    let export = SettingsExport()
    guard !export.entries.isEmpty else {
      return window.tell(TransferStrings.nothingToExport, detail: TransferStrings.nothingIsSet)
    }
    ExportSheet.present(export, over: window) { [weak home] path in
      home?.say(TransferStrings.exported(to: Folders.abbreviatingHome(path)))
    }
  }

  private func chooseFile() {
    guard let window = home.window else { return }
    FileChooser(TransferStrings.importTitle, for: .file, over: window, at: Folders.home) { [weak self] in
      self?.offer($0)
    }
  }

  private func offer(_ path: String) {
    let file: SettingsFile
    do { file = try SettingsFile(reading: ConfigFile(path)) } catch {
      return home.window?.tell(AppStrings.cannotOpen, detail: "\(error).") ?? ()
    }
    let settings = SettingsImport(of: file, in: home.makeWorkspace())
    home.say(TransferStrings.reading(path.fileName))
    settings.prepare { [weak home] in
      guard let home, let window = home.window else { return }
      home.say(nil)
      ImportSheet(settings, entries: file.entries, over: window) { [weak home] plan in
        guard let home else { return }
        home.desktop(in: settings.workspace).reload(after: plan)
        home.didChange(saying: TransferStrings.imported(files: plan.diffs.count))
      }.present()
    }
  }
}
