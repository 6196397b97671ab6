import CGLib
import KnobsDocument
import KnobsGLib
import Synchronization

/// One installed schema, with the values that are stored for it. GIO lets any thread use both.
final class Schema: @unchecked Sendable {
  typealias Settings = UnsafeMutablePointer<GSettings>

  /// The keys that lead to its table: the parts of its ID, or those of its parent and then its name as a child.
  let path: ConfigPath
  let gio: KnobsGIO

  private let schema: OpaquePointer
  /// It starts to follow the store when it is made, so that waits until it is needed.
  private let knownSettings: Mutex<UInt?>

  /// Takes over the references.
  init(_ schema: OpaquePointer, settings: Settings? = nil, at path: ConfigPath, gio: KnobsGIO) {
    (self.schema, self.path, self.gio) = (schema, path, gio)
    knownSettings = Mutex(settings.map(UInt.init(bitPattern:)))
  }

  deinit {
    gio.g_settings_schema_unref(schema)
    if let settings = knownSettings.withLock({ $0 }) { gio.g_object_unref(Settings(bitPattern: settings)) }
  }

  var id: String { path.keys.map(\.withoutBrackets).joined(separator: ".") }

  /// Sorted.
  var keyNames: [String] { [String](taking: gio.g_settings_schema_list_keys(schema)).sorted() }

  var settings: Settings? {
    let address = knownSettings.withLock { known in
      known = known ?? UInt(bitPattern: gio.g_settings_new_full(schema, nil, nil))
      return known ?? 0
    }
    return Settings(bitPattern: address)
  }

  /// Those that have no path of their own, and so are not listed by themselves.
  var relocatableChildren: [Schema] {
    [String](taking: gio.g_settings_schema_list_children(schema)).sorted().compactMap { name in
      guard let child = gio.g_settings_get_child(settings, name), let own = knobs_schema_of(gio, child) else {
        return nil
      }
      let found = Schema(own, settings: child, at: path(ofInner: name), gio: gio)
      return gio.g_settings_schema_get_path(own) == nil ? found : nil
    }
  }

  /// A table that has the name of one of its keys is called `[name]`.
  func path(ofInner name: String) -> ConfigPath { path.appending(.key(has(name) ? "[\(name)]" : name)) }

  func key(named name: String) -> SchemaKey? {
    guard has(name), let key = gio.g_settings_schema_get_key(schema, name) else { return nil }
    return SchemaKey(key, named: name, in: self)
  }

  /// Nil unless the user has a value, and that is in force.
  func userValue(of name: String) -> GVariantValue? {
    let value = GVariantValue(taking: gio.g_settings_get_user_value(settings, name))
    return value == nil || isWritable(name) ? value : nil
  }

  func isWritable(_ name: String) -> Bool { gio.g_settings_is_writable(settings, name) != 0 }

  private func has(_ name: String) -> Bool {
    !name.utf8.contains(0) && gio.g_settings_schema_has_key(schema, name) != 0
  }
}
