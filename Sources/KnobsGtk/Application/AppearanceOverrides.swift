import CGLib

/// The look of this process alone: the desktop's settings are overridden, never written.
@MainActor
package enum AppearanceOverrides {
  private static let themeName: String = "gtk-theme-name"
  private static let prefersDark: String = "gtk-application-prefer-dark-theme"

  /// In 1024ths of a dot per inch.
  private static let resolution: String = "gtk-xft-dpi"

  /// The desktop's values, kept from the moment that each is overridden. GTK's own reset would lose settings.ini's.
  private static var desktopTheme: String?
  private static var desktopPrefersDark: Bool?
  private static var desktopResolution: Int32?

  static var settings: GObjectProperties { GObjectProperties(of: gtk_settings_get_default()) }

  /// Uses the named theme, or the desktop's for an empty name, in its dark or light variant, or as the desktop prefers.
  package static func setTheme(_ name: String, isDark: Bool?) {
    let current = settings[text: themeName]
    let desktop = desktopTheme ?? current
    var theme = name.isEmpty ? desktop : name
    // Desktops go dark by choosing a "-dark" theme, which has no light variant but a light twin.
    if isDark == false, theme.lowercased().hasSuffix("-dark") {
      theme.removeLast("-dark".count)
    }
    if theme != current {
      desktopTheme = theme == desktop ? nil : desktop
      settings[text: themeName] = theme
      if theme == desktop { followDesktopTheme() }
    }
    setDark(isDark)
  }

  /// How much larger than usual text is drawn; never less than 1.
  package static var textScale: Double {
    max(1, gdk_screen_get_resolution(gdk_screen_get_default()) / 96)
  }

  /// Scales all text, on top of the desktop's own scaling.
  package static func setTextScale(_ scale: Double) {
    guard scale.isFinite, scale != 1 || desktopResolution != nil else { return }
    let current = settings[number: resolution]
    let desktop = desktopResolution ?? (current > 0 ? current : 96 * 1024)
    let wanted = Int32(min(max(Double(desktop) * scale, 1024), 1024 * 1024))
    guard wanted != current else { return }
    desktopResolution = scale == 1 ? nil : desktop
    settings[number: resolution] = wanted
  }

  package static func addStyleSheet(_ css: String) {
    guard let provider = gtk_css_provider_new() else { return }
    defer { g_object_unref(provider) }
    gtk_css_provider_load_from_data(provider, css, -1, nil)
    let priority = guint(GTK_STYLE_PROVIDER_PRIORITY_APPLICATION)
    gtk_style_context_add_provider_for_screen(gdk_screen_get_default(), OpaquePointer(provider), priority)
  }

  /// Gives every window, and with it the About dialog, an icon. Loading one from SVG would take 9 MB more.
  package static func setIcon(png: [UInt8]) {
    guard let loader = gdk_pixbuf_loader_new_with_type("png", nil) else { return }
    defer { g_object_unref(loader) }
    gdk_pixbuf_loader_write(loader, png, gsize(png.count), nil)
    gdk_pixbuf_loader_close(loader, nil)
    guard let image = gdk_pixbuf_loader_get_pixbuf(loader) else { return }
    gtk_window_set_default_icon(image)
  }

  private static func setDark(_ isDark: Bool?) {
    let current = settings[flag: prefersDark]
    let desktop = desktopPrefersDark ?? current
    desktopPrefersDark = desktop
    let wanted = isDark ?? desktop
    if wanted != current { settings[flag: prefersDark] = wanted }
  }

  /// Lets later changes of a desktop that announces its settings take effect again.
  private static func followDesktopTheme() {
    var value = GValue()
    g_value_init(&value, knobs_type_string())
    defer { g_value_unset(&value) }
    let isAnnounced = gdk_screen_get_setting(gdk_screen_get_default(), themeName, &value)
    guard isAnnounced != 0, let settings = gtk_settings_get_default() else { return }
    gtk_settings_reset_property(settings, themeName)
    g_object_notify(settings.cast(), themeName)
  }
}
