/// Tells what a program is, under the default window icon.
package final class AboutDialog: Widget {
  /// Shows the dialog.
  @discardableResult
  package init(name: String, version: String, summary: String, isUnderMIT: Bool, over parent: Window) {
    super.init(adopting: makeWidget(gtk_about_dialog_new))
    gtk_about_dialog_set_program_name(cast(), name)
    gtk_about_dialog_set_version(cast(), version)
    gtk_about_dialog_set_comments(cast(), summary)
    gtk_about_dialog_set_logo(cast(), nil)
    if isUnderMIT { gtk_about_dialog_set_license_type(cast(), GTK_LICENSE_MIT_X11) }
    makeModal(over: parent)
    on("response") { [weak self] in self?.destroy() }
    gtk_window_present(cast())
  }
}
