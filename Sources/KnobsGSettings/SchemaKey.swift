import CGLib
import KnobsDocument
import KnobsGLib

/// One key of a schema.
final class SchemaKey {
  let name: String
  let type: SettingType

  private let key: OpaquePointer
  private let schema: Schema
  private let signature: String

  /// Takes over the reference.
  init(_ key: OpaquePointer, named name: String, in schema: Schema) {
    (self.key, self.name, self.schema) = (key, name, schema)
    signature = String(taking: g_variant_type_dup_string(schema.gio.g_settings_schema_key_get_value_type(key)))
    type = SettingType(
      signature: signature, range: GVariantValue(taking: schema.gio.g_settings_schema_key_get_range(key)))
  }

  deinit {
    schema.gio.g_settings_schema_key_unref(key)
  }

  var path: ConfigPath { schema.path.appending(.key(name)) }
  var isWritable: Bool { schema.isWritable(name) }
  var userValue: GVariantValue? { schema.userValue(of: name) }

  /// With the vendor's override, the administrator's default and any lock applied.
  var defaultValue: GVariantValue? {
    GVariantValue(taking: schema.gio.g_settings_get_default_value(schema.settings, name))
  }

  /// The first of these makes GIO read the XML of all schemas.
  var summary: String { String(borrowing: schema.gio.g_settings_schema_key_get_summary(key)) }
  var details: String { String(borrowing: schema.gio.g_settings_schema_key_get_description(key)) }

  /// A value as it would be stored, or why it cannot be.
  func variant(of value: ConfigValue) throws(ValueProblem) -> GVariantValue {
    guard isWritable else { throw ValueProblem(at: path, GSettingsError.locked) }
    guard let variant = GVariantValue(parsing: try type.text(of: value, at: path), as: signature),
      schema.gio.g_settings_schema_key_range_check(key, variant.pointer) != 0
    else { throw ValueProblem(at: path, GSettingsError.variant(signature)) }
    return variant
  }

  /// Starts to store a value, or with nil to remove the user's. Returns false if that fails at once.
  func store(_ value: GVariantValue?) -> Bool {
    guard let value else {
      schema.gio.g_settings_reset(schema.settings, name)
      return true
    }
    return schema.gio.g_settings_set_value(schema.settings, name, value.pointer) != 0
  }
}
