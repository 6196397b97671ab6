import KnobsDocument
import KnobsPreferences
import KnobsSession

/// Lets the user choose the keys of an export, and shows the file that they give.
@MainActor
enum ExportSheet {
  static func present(
    _ export: SettingsExport, over window: Window, then completion: @escaping @MainActor (String) -> Void
  ) {
    let sheet = FormSheet(
      title: TransferStrings.exportTitle, accept: TransferStrings.askToSave, over: window, width: nil)
    let (chooser, preview) = (EntryChooser(of: export.entries), DiffView(name: TransferStrings.file))
    chooser.add(to: sheet, above: preview, titled: TransferStrings.file)
    let secrets = export.gaps.filter { $0.reason == .secret }.map(\.key)
    sheet.note <~ secrets.isEmpty ? nil : TransferStrings.secretsLeftOut(secrets.briefList)
    func show() {
      preview.clear()
      preview.append(line: export.text(of: chooser.chosen).escapingControls(except: "\n"))
      sheet.canAccept <~ !chooser.chosen.isEmpty
    }
    show()
    chooser.tree.onChange = show
    sheet.window.onDestroy { chooser.tree.onChange = {} }
    sheet.onAccept = { [unowned sheet] in
      FileChooser(TransferStrings.exportTitle, for: .saving, over: sheet.window, at: TransferStrings.fileName) {
        [weak sheet] path in
        do throws(StoreError) {
          try ConfigFile(path).replace(with: Array(export.text(of: chooser.chosen).utf8))
          sheet?.close()
          completion(path)
        } catch {
          sheet?.problem <~ error.description
        }
      }
    }
    sheet.present()
  }
}
