import CGLib

/// The desktop's dialog for picking a file. It lives until it is answered or its owner is gone.
@MainActor
package final class FileChooser {
  package enum Purpose {
    case file
    case folder
    case saving
  }

  private var chooser: OpaquePointer?

  /// Shows the dialog over the window of `owner`, at `path` if that exists.
  @discardableResult
  package init(
    _ title: String, for purpose: Purpose, over owner: Widget, at path: String = "",
    picked: @escaping @MainActor (String) -> Void
  ) {
    let top = gtk_widget_get_toplevel(owner.pointer).flatMap { gtk_widget_is_toplevel($0) != 0 ? $0 : nil }
    let action =
      purpose == .saving
      ? GTK_FILE_CHOOSER_ACTION_SAVE
      : purpose == .folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER : GTK_FILE_CHOOSER_ACTION_OPEN
    guard
      let chooser = gtk_file_chooser_native_new(title, top?.cast(), action, purpose == .saving ? nil : "_Select", nil)
    else { return }
    self.chooser = chooser
    if purpose == .saving {
      gtk_file_chooser_set_do_overwrite_confirmation(chooser, 1)
      gtk_file_chooser_set_current_folder(chooser, g_get_home_dir())
      gtk_file_chooser_set_current_name(chooser, String(taking: g_path_get_basename(path)))
    } else if path.hasPrefix("/"), g_file_test(path, G_FILE_TEST_EXISTS) != 0 {
      _ =
        (g_file_test(path, G_FILE_TEST_IS_DIR) != 0
        ? gtk_file_chooser_set_current_folder : gtk_file_chooser_set_filename)(chooser, path)
    }
    Signal.connect(UnsafeMutableRawPointer(chooser), "response") { [weak self] emission in
      let name = emission.integer(at: 0) == GTK_RESPONSE_ACCEPT.rawValue ? gtk_file_chooser_get_filename(chooser) : nil
      self?.close()
      if let name { picked(String(taking: name)) }
      return false
    }
    owner.onDestroy { [self] in close() }
    gtk_native_dialog_set_modal(UnsafeMutablePointer(chooser), 1)
    gtk_native_dialog_show(UnsafeMutablePointer(chooser))
  }

  isolated deinit {
    close()
  }

  private func close() {
    guard let chooser else { return }
    self.chooser = nil
    g_object_unref(UnsafeMutableRawPointer(chooser))
  }
}

extension Widget {
  /// Calls `handler` with the path of each file that is dropped on the widget.
  package func acceptDroppedFiles(_ handler: @escaping @MainActor (String) -> Void) {
    gtk_drag_dest_set(pointer, GTK_DEST_DEFAULT_ALL, nil, 0, GDK_ACTION_COPY)
    gtk_drag_dest_add_uri_targets(pointer)
    Signal.connect(pointer, "drag-data-received") { emission in
      let addresses = gtk_selection_data_get_uris(OpaquePointer(emission.pointer(at: 3, to: Void.self)))
      defer { g_strfreev(addresses) }
      for index in 0..<(addresses.map { Int(g_strv_length($0)) } ?? 0) {
        if let path = g_filename_from_uri(addresses?[index], nil, nil) { handler(String(taking: path)) }
      }
      return false
    }
  }
}
