import CGLib

/// Whether the desktop prefers dark colours, which GTK 3 does not find out by itself.
@MainActor
package final class ColorScheme {
  private static let portal: (name: String, path: String, interface: String) = (
    "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop", "org.freedesktop.portal.Settings"
  )

  /// Nil while the desktop has no preference.
  package let prefersDark: Observable<Bool?> = Observable(nil)

  /// GNOME's setting can be read at once, which spares the window a light first frame. The portal answers a moment later,
  /// on any desktop, and has the last word. The object lives as long as the process.
  package init() {
    followGNOME()
    followPortal()
  }

  private func followGNOME() {
    guard let source = g_settings_schema_source_get_default(),
      let schema = g_settings_schema_source_lookup(source, "org.gnome.desktop.interface", 1)
    else { return }
    defer { g_settings_schema_unref(schema) }
    guard g_settings_schema_has_key(schema, "color-scheme") != 0, let settings = g_settings_new_full(schema, nil, nil)
    else { return }
    let read: @MainActor () -> Void = { [prefersDark] in
      prefersDark
        <~ ["prefer-dark": true, "prefer-light": false][String(taking: g_settings_get_string(settings, "color-scheme"))]
    }
    Signal.connect(settings, "changed::color-scheme") { _ in
      read()
      return false
    }
    read()
  }

  private func followPortal() {
    guard let bus = g_application_get_default().flatMap(g_application_get_dbus_connection) else { return }
    let (portal, me) = (Self.portal, Unmanaged.passRetained(self).toOpaque())
    g_dbus_connection_signal_subscribe(
      bus, portal.name, portal.interface, "SettingChanged", portal.path, "org.freedesktop.appearance",
      G_DBUS_SIGNAL_FLAGS_NONE,
      { _, _, _, _, _, parameters, me in
        guard String(borrowing: g_variant_get_type_string(parameters)) == "(ssv)" else { return }
        let key = g_variant_get_child_value(parameters, 1)
        defer { g_variant_unref(key) }
        if String(borrowing: g_variant_get_string(key, nil)) == "color-scheme" { ColorScheme.take(parameters, for: me) }
      }, me, nil)
    g_dbus_connection_call(
      bus, portal.name, portal.path, portal.interface, "Read",
      g_variant_new_tuple(
        [g_variant_new_string("org.freedesktop.appearance"), g_variant_new_string("color-scheme")], 2), nil,
      G_DBUS_CALL_FLAGS_NO_AUTO_START, -1, nil,
      { bus, result, me in
        guard let answer = g_dbus_connection_call_finish(OpaquePointer(bus), result, nil) else { return }
        ColorScheme.take(answer, for: me)
        g_variant_unref(answer)
      }, me)
  }

  /// The number, 1 for dark and 2 for light, is the last part of a message, inside one or two variants.
  private nonisolated static func take(_ variant: OpaquePointer?, for me: UnsafeMutableRawPointer?) {
    if g_variant_is_container(variant) != 0, case let count = g_variant_n_children(variant), count > 0 {
      let inner = g_variant_get_child_value(variant, count - 1)
      take(inner, for: me)
      g_variant_unref(inner)
    } else if let me, g_variant_classify(variant) == G_VARIANT_CLASS_UINT32 {
      let (scheme, number) = (
        Unmanaged<ColorScheme>.fromOpaque(me).takeUnretainedValue(), g_variant_get_uint32(variant)
      )
      MainActor.assumeIsolated { scheme.prefersDark <~ [1: true, 2: false][number] }
    }
  }
}
