/// What the About dialog of a preferences window says.
public struct About {
  let name: String
  let version: String
  let summary: String
  package var license: GtkLicense = GTK_LICENSE_UNKNOWN

  /// Describes an application in one sentence. The dialog shows the default window icon.
  public init(name: String, version: String, summary: String = "") {
    self.name = name
    self.version = version
    self.summary = summary
  }

  @MainActor
  func present(over parent: Window) {
    let dialog = Widget(adopting: makeWidget { gtk_about_dialog_new() })
    gtk_about_dialog_set_program_name(dialog.cast(), name)
    gtk_about_dialog_set_version(dialog.cast(), version)
    gtk_about_dialog_set_comments(dialog.cast(), summary)
    gtk_about_dialog_set_logo(dialog.cast(), nil)
    if license != GTK_LICENSE_UNKNOWN { gtk_about_dialog_set_license_type(dialog.cast(), license) }
    gtk_window_set_transient_for(dialog.cast(), parent.cast())
    gtk_window_set_destroy_with_parent(dialog.cast(), 1)
    gtk_window_set_modal(dialog.cast(), 1)
    dialog.on("response") { [weak dialog] in dialog?.destroy() }
    gtk_window_present(dialog.cast())
  }
}
