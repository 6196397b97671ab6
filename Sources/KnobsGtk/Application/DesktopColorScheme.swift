import CGLib
import KnobsGLib

/// Whether the desktop prefers dark colours, which GTK 3 does not find out by itself.
@MainActor
package final class DesktopColorScheme {
  private enum Portal {
    static let name: String = "org.freedesktop.portal.Desktop"
    static let path: String = "/org/freedesktop/portal/desktop"
    static let interface: String = "org.freedesktop.portal.Settings"
    static let group: String = "org.freedesktop.appearance"
  }

  private nonisolated static let key: String = "color-scheme"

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
    guard g_settings_schema_has_key(schema, Self.key) != 0 else { return }
    let settings = g_settings_new_full(schema, nil, nil)
    let read: @MainActor () -> Void = { [prefersDark] in
      let scheme = String(taking: g_settings_get_string(settings, Self.key))
      prefersDark <~ ["prefer-dark": true, "prefer-light": false][scheme]
    }
    GObjectSignal.observe(settings, "changed::" + Self.key, read)
    read()
  }

  private func followPortal() {
    let application = g_application_get_default()
    guard let bus = application.flatMap(g_application_get_dbus_connection) else { return }
    let me = Unmanaged.passRetained(self).toOpaque()
    let didChange: GDBusSignalCallback = { _, _, _, _, _, parameters, me in
      if DesktopColorScheme.isAboutScheme(parameters) { DesktopColorScheme.take(parameters, for: me) }
    }
    g_dbus_connection_signal_subscribe(
      bus, Portal.name, Portal.interface, "SettingChanged", Portal.path,
      Portal.group, G_DBUS_SIGNAL_FLAGS_NONE, didChange, me, nil)

    let didAnswer: GAsyncReadyCallback = { bus, result, me in
      let answer = g_dbus_connection_call_finish(OpaquePointer(bus), result, nil)
      guard let answer else { return }
      DesktopColorScheme.take(answer, for: me)
      g_variant_unref(answer)
    }
    let question = [g_variant_new_string(Portal.group), g_variant_new_string(Self.key)]
    g_dbus_connection_call(
      bus, Portal.name, Portal.path, Portal.interface, "Read",
      g_variant_new_tuple(question, 2), nil, G_DBUS_CALL_FLAGS_NO_AUTO_START,
      -1, nil, didAnswer, me)
  }

  private nonisolated static func isAboutScheme(_ change: OpaquePointer?) -> Bool {
    let type = String(borrowing: g_variant_get_type_string(change))
    guard type == "(ssv)" else { return false }
    let name = g_variant_get_child_value(change, 1)
    defer { g_variant_unref(name) }
    return String(borrowing: g_variant_get_string(name, nil)) == key
  }

  /// The number, 1 for dark and 2 for light, is the last part of a message, inside one or two variants.
  private nonisolated static func take(_ variant: OpaquePointer?, for me: UnsafeMutableRawPointer?) {
    if g_variant_is_container(variant) != 0, g_variant_n_children(variant) > 0 {
      let inner = g_variant_get_child_value(variant, g_variant_n_children(variant) - 1)
      take(inner, for: me)
      g_variant_unref(inner)
    } else if let me, g_variant_classify(variant) == G_VARIANT_CLASS_UINT32 {
      let scheme = Unmanaged<DesktopColorScheme>.fromOpaque(me).takeUnretainedValue()
      let isDark = [1: true, 2: false][g_variant_get_uint32(variant)]
      MainActor.assumeIsolated { scheme.prefersDark <~ isDark }
    }
  }
}
