import CGLib
import KnobsDocument
import KnobsGLib
import KnobsManual

/// The properties of a library's GObject class, as the settings of a file.
///
/// Two versions of a library cannot share a process, so Knobs runs itself to list them.
package enum ObjectProperties {
  package static let option: String = "--list-properties"

  /// Empty in a program that is not Knobs, and has none beside it.
  static func command(for function: String, in library: String) -> [String] {
    let folder = (destination(ofLink: "/proc/self/exe") ?? "").folder
    let knobs = ["knobs-cli", "knobs"].firstNonNil { findProgram(folder + "/" + $0) }
    return knobs.map { [$0, option, function, library] } ?? []
  }

  static func entries(in listing: String, for tables: [[String]]) -> [ManualEntry] {
    // The library may have printed a warning first.
    let items = try? ConfigValue(json: String(listing.drop { $0 != "[" })).list
    return (items ?? []).compactMap(ManualEntry.init(stored:)).map { listed in
      var entry = listed
      entry.tables = tables
      return entry
    }
  }

  /// `function` returns the type of the class.
  package static func listing(of function: String, in library: String) -> ConfigValue {
    guard let gio = GIO.functions, case let type = knobs_load_type(library, function), type != 0,
      String(borrowing: gio.g_type_name(gio.g_type_fundamental(type))) == "GObject"
    else { return .list([]) }
    var count: guint = 0
    let all = gio.g_object_class_list_properties(
      gio.g_type_class_ref(type)?.assumingMemoryBound(to: GObjectClass.self), &count)
    defer { g_free(all) }
    let properties = UnsafeBufferPointer(start: all, count: Int(count)).compactMap { $0 }
    return .list(properties.compactMap { entry(for: $0, gio: gio)?.stored })
  }

  private static func entry(for property: UnsafeMutablePointer<GParamSpec>, gio: KnobsGIO) -> ManualEntry? {
    let (name, flags) = (String(borrowing: property.pointee.name), property.pointee.flags.rawValue)
    guard flags & G_PARAM_WRITABLE.rawValue != 0 else { return nil }
    var entry = ManualEntry(tables: [[]], key: name, help: String(borrowing: gio.g_param_spec_get_blurb(property)))
    if flags & G_PARAM_DEPRECATED.rawValue != 0 { entry.marks = [.isUnlisted] }
    let (value, raw) = (gio.g_param_spec_get_default_value(property), UnsafeRawPointer(property))
    entry.fallback = String(taking: gio.g_strdup_value_contents(value)).lowercased()
    switch String(borrowing: gio.g_type_name(gio.g_type_fundamental(property.pointee.value_type))) {
    case "gboolean":
      entry.kind = .toggle
    case "gint":
      let limits = raw.load(as: GParamSpecInt.self)
      (entry.kind, entry.minimum, entry.maximum) = (.integer, String(limits.minimum), String(limits.maximum))
    case "guint":
      let limits = raw.load(as: GParamSpecUInt.self)
      (entry.kind, entry.minimum, entry.maximum) = (.integer, String(limits.minimum), String(limits.maximum))
    case "gfloat", "gdouble":
      (entry.kind, entry.fallback) = (.decimal, entry.fallback.flatMap { Double($0) }.map { String($0) })
    case "GEnum":
      let choice = raw.load(as: GParamSpecEnum.self)
      let cases = UnsafeBufferPointer(
        start: choice.enum_class.pointee.values, count: Int(choice.enum_class.pointee.n_values))
      entry.choices = cases.map { String(borrowing: $0.value_name) }
      entry.fallback = cases.first { $0.value == choice.default_value }.map { String(borrowing: $0.value_name) }
    case "gchararray":
      (entry.kind, entry.fallback) = (.text, gio.g_value_get_string(value).map { String(cString: $0) })
    default:
      entry.fallback = nil
    }
    return entry
  }
}
