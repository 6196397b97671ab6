import CGLib
import Glibc

/// The look of this process alone: the desktop's settings are overridden, never written.
@MainActor
package enum Appearance {
  private static var settings: UnsafeMutablePointer<GObject>? { gtk_settings_get_default()?.cast() }

  /// The desktop's values, kept from the moment that each is overridden. GTK's own reset would lose settings.ini's.
  private static var desktopTheme: String?
  private static var desktopPrefersDark: Bool?
  private static var desktopResolution: Int32?

  /// Uses the named theme, or the desktop's for an empty name, in its dark or light variant, or as the desktop prefers.
  package static func setTheme(_ name: String, isDark: Bool?) {
    let current = Property.text("gtk-theme-name", of: settings)
    let desktop = desktopTheme ?? current
    var theme = name.isEmpty ? desktop : name
    // Desktops go dark by choosing a "-dark" theme, which has no light variant but a light twin.
    if isDark == false, theme.lowercased().hasSuffix("-dark") { theme.removeLast("-dark".count) }
    if theme != current {
      desktopTheme = theme == desktop ? nil : desktop
      Property.set("gtk-theme-name", of: settings, to: theme)
      if theme == desktop { followDesktopTheme() }
    }
    let prefersDark = Property.flag("gtk-application-prefer-dark-theme", of: settings)
    desktopPrefersDark = desktopPrefersDark ?? prefersDark
    if let wanted = isDark ?? desktopPrefersDark, wanted != prefersDark {
      Property.set("gtk-application-prefer-dark-theme", of: settings, to: wanted)
    }
  }

  /// How much larger than usual text is drawn; never less than 1.
  package static var textScale: Double { max(1, gdk_screen_get_resolution(gdk_screen_get_default()) / 96) }

  /// Scales all text, on top of the desktop's own scaling.
  package static func setTextScale(_ scale: Double) {
    guard scale.isFinite, scale != 1 || desktopResolution != nil else { return }
    let current = Property.number("gtk-xft-dpi", of: settings)
    let desktop = desktopResolution ?? (current > 0 ? current : 96 * 1024)
    let wanted = Int32(min(max(Double(desktop) * scale, 1024), 1024 * 1024))
    guard wanted != current else { return }
    desktopResolution = scale == 1 ? nil : desktop
    Property.set("gtk-xft-dpi", of: settings, to: wanted)
  }

  /// The names of the GTK 3 themes that are built in or installed, sorted.
  package static func installedThemes() -> [String] {
    var folders = [
      String(borrowing: g_get_user_data_dir()) + "/themes", String(borrowing: g_get_home_dir()) + "/.themes",
    ]
    var system = g_get_system_data_dirs()
    while let folder = system?.pointee {
      folders.append(String(cString: folder) + "/themes")
      system = system?.successor()
    }
    var names: Set<String> = ["Adwaita", "HighContrast", "HighContrastInverse"]
    for folder in folders {
      guard let listing = g_dir_open(folder, 0, nil) else { continue }
      defer { g_dir_close(listing) }
      while let name = g_dir_read_name(listing).map({ String(cString: $0) }) {
        let sheets = ["gtk-3.0", "gtk-3.20", "gtk-3.22", "gtk-3.24"].map { "\(folder)/\(name)/\($0)/gtk.css" }
        if sheets.contains(where: { access($0, R_OK) == 0 }) { names.insert(name) }
      }
    }
    return names.sorted { $0.lowercased() < $1.lowercased() }
  }

  package static func addStyleSheet(_ css: String) {
    guard let provider = gtk_css_provider_new() else { return }
    defer { g_object_unref(provider) }
    gtk_css_provider_load_from_data(provider, css, -1, nil)
    gtk_style_context_add_provider_for_screen(
      gdk_screen_get_default(), OpaquePointer(provider), guint(GTK_STYLE_PROVIDER_PRIORITY_APPLICATION))
  }

  /// Gives every window, and with it the About dialog, an icon. Loading one from SVG would take 9 MB more.
  package static func setIcon(png: [UInt8]) {
    guard let loader = gdk_pixbuf_loader_new_with_type("png", nil) else { return }
    defer { g_object_unref(loader) }
    gdk_pixbuf_loader_write(loader, png, gsize(png.count), nil)
    gdk_pixbuf_loader_close(loader, nil)
    if let image = gdk_pixbuf_loader_get_pixbuf(loader) { gtk_window_set_default_icon(image) }
  }

  /// Lets later changes of a desktop that announces its settings take effect again.
  private static func followDesktopTheme() {
    let property = "gtk-theme-name"
    var value = GValue()
    g_value_init(&value, knobs_type_string())
    defer { g_value_unset(&value) }
    guard gdk_screen_get_setting(gdk_screen_get_default(), property, &value) != 0 else { return }
    gtk_settings_reset_property(gtk_settings_get_default(), property)
    g_object_notify(settings, property)
  }
}
