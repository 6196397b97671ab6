import CGLib
import KnobsGLib

/// The desktop's dialog for picking a file. It lives until it is answered or its owner is gone.
@MainActor
package final class FileChooser {
  package enum Purpose {
    case file, folder, saving

    fileprivate var action: GtkFileChooserAction {
      switch self {
      case .file: GTK_FILE_CHOOSER_ACTION_OPEN
      case .folder: GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
      case .saving: GTK_FILE_CHOOSER_ACTION_SAVE
      }
    }
  }

  private var chooser: OpaquePointer?

  /// Shows the dialog over the window of `owner`, at `path` or as near to it as exists.
  @discardableResult
  package init(
    _ title: String, for purpose: Purpose, over owner: Widget,
    at path: String = "", picked: @escaping @MainActor (String) -> Void
  ) {
    let accept = purpose == .saving ? nil : ControlStrings.select
    chooser = gtk_file_chooser_native_new(title, owner.toplevel, purpose.action, accept, nil)
    if purpose == .saving { propose(name: path.fileName) } else { go(to: path) }
    GObjectSignal.connect(UnsafeMutableRawPointer(chooser), "response") { [weak self] emission in
      let isAccepted = emission.integer(at: 0) == GTK_RESPONSE_ACCEPT.rawValue
      let path = isAccepted ? self?.pickedPath : nil
      self?.close()
      path.map(picked)
      return false
    }
    owner.onDestroy { [self] in close() }
    gtk_native_dialog_set_modal(UnsafeMutablePointer(chooser), 1)
    gtk_native_dialog_show(UnsafeMutablePointer(chooser))
  }

  isolated deinit {
    close()
  }

  private var pickedPath: String? {
    String(takingIfPresent: gtk_file_chooser_get_filename(chooser))
  }

  private func propose(name: String) {
    gtk_file_chooser_set_do_overwrite_confirmation(chooser, 1)
    gtk_file_chooser_set_current_folder(chooser, Folders.home)
    gtk_file_chooser_set_current_name(chooser, name)
  }

  private func go(to wanted: String) {
    guard wanted.isAbsolutePath else { return }
    let path = wanted.nearestExisting
    if Folders.isFolder(path) {
      gtk_file_chooser_set_current_folder(chooser, path)
    } else {
      gtk_file_chooser_set_filename(chooser, path)
    }
  }

  private func close() {
    guard let chooser = chooser.take() else { return }
    g_object_unref(UnsafeMutableRawPointer(chooser))
  }
}
