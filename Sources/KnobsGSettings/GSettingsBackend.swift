import CGLib
import KnobsDocument
import KnobsGLib
import KnobsStore

/// GSettings as a source. It reads as a TOML text of the values that the user has set, with a table for each schema.
package struct GSettingsBackend: Backend {
  private typealias Stored = [ConfigPath: (key: SchemaKey, value: GVariantValue)]

  package static let format: ConfigFormat = .toml

  /// The backends of GIO that forget all when the process ends.
  private static let forgetful: [String] = ["GMemorySettingsBackend", "GNullSettingsBackend"]

  package let name: String = "GSettings"
  package let path: String = ""
  package let identity: String
  package let schemas: InstalledSchemas

  /// `file` is the database, which only names the history. With a `scope`, nothing else is read, and nothing is to be written.
  package init(at file: ConfigFile, scope: ConfigPath? = nil) throws(StoreError) {
    identity = file.realPath
    guard let schemas = InstalledSchemas(around: scope) else {
      throw StoreError(.unreadable, file: name, GSettingsError.noGIO)
    }
    self.schemas = schemas
  }

  /// The files besides the user's database that GIO reads schemas and values from.
  package static var files: [String] {
    let folders =
      Environment["GSETTINGS_SCHEMA_DIR"].split(separator: ":").map(String.init)
      + Folders.data.map { $0 + "/glib-2.0/schemas" }
    return folders.map { $0 + "/gschemas.compiled" } + [Folders.config + "/glib-2.0/settings/keyfile", "/etc/dconf/db"]
  }

  /// Whether what is written outlasts the process.
  package var isLasting: Bool { schemas.all.first.map { Self.isLasting($0.gio) } ?? false }

  package var isPrivate: Bool { true }
  package var attributes: BackendAttributes { BackendAttributes() }

  package func read() -> [UInt8]? {
    text { schema in
      schema.keyNames.compactMap { name in
        schema.userValue(of: name).flatMap { value in schema.key(named: name).map { ($0, value) } }
      }
    }
  }

  package func normalized(_ bytes: [UInt8]) -> [UInt8] {
    let stored = Dictionary(grouping: ((try? values(in: bytes, isStrict: false)) ?? [:]).values, by: \.key.path.parent)
    return text { stored[$0.path]?.sorted { $0.key.name < $1.key.name } ?? [] }
  }

  @MainActor
  package func watch(onChange: @escaping @MainActor () -> Void) -> any BackendWatcher {
    GSettingsWatcher(of: schemas.all, onChange: onChange)
  }

  /// The store needs no lock, but the history does.
  package func whileLocked(for request: WriteRequest, _ body: () throws(StoreError) -> SaveOutcome) throws(StoreError)
    -> SaveOutcome
  {
    let folder = StateFolder.path + "/gsettings"
    guard let lock = try FolderLock(around: ConfigFile(folder + "/lock"), isPrivate: true, patience: .milliseconds(100))
    else { return .mustWait(.lock(folder: folder)) }
    defer { withExtendedLifetime(lock) {} }
    return try body()
  }

  /// Only the keys that change are written, and then read back. If one of them has not taken its value, none keeps it.
  ///
  /// An earlier version may have keys that are gone or locked by now, which restoring it passes over.
  package func write(_ request: WriteRequest) throws(StoreError) -> SaveOutcome {
    let old = try values(in: request.old ?? [], isStrict: false)
    let new = try values(in: request.new ?? [], isStrict: request.restored == nil)
    let changed = old.merging(new) { $1 }.filter { old[$0.key]?.value != new[$0.key]?.value }.values.map(\.key)
    guard let gio = schemas.all.first?.gio, !changed.isEmpty else { return .written }
    guard Self.isLasting(gio) else { throw StoreError(.writeFailed, file: name, GSettingsError.forgetful) }
    // GIO reports success before the service has answered, and only warns if that fails.
    let areStarted = changed.map { $0.store(new[$0.path]?.value) }.allSatisfy(\.self)
    gio.g_settings_sync()
    let stored = changed.filter { $0.userValue == new[$0.path]?.value }
    guard !areStarted || stored.count < changed.count else { return .written }
    for key in stored { _ = key.store(old[key.path]?.value) }
    gio.g_settings_sync()
    throw StoreError(.writeFailed, file: name, GSettingsError.notStored)
  }

  private static func isLasting(_ gio: KnobsGIO) -> Bool {
    let backend = UnsafeMutableRawPointer(gio.g_settings_backend_get_default())
    defer { gio.g_object_unref(backend) }
    return !forgetful.contains(
      String(borrowing: gio.g_type_name_from_instance(backend?.assumingMemoryBound(to: GTypeInstance.self))))
  }

  /// Unless `isStrict`, what cannot be stored is left out.
  private func values(in bytes: [UInt8], isStrict: Bool) throws(StoreError) -> Stored {
    let document: ConfigDocument
    do { document = try ConfigDocument(bytes: bytes, format: Self.format) } catch {
      throw StoreError(.invalid, file: name, error)
    }
    var stored: Stored = [:]
    for (path, value, key) in schemas.members(of: document.value) {
      do throws(ValueProblem) {
        guard let key else { throw schemas.problem(withUnknown: path, value) }
        stored[path] = (key, try key.variant(of: value))
      } catch {
        if isStrict { throw StoreError(.invalid, file: name, VerbatimMessage(error.text(about: .root))) }
      }
    }
    return stored
  }

  private func text(of values: (Schema) -> [(key: SchemaKey, value: GVariantValue)]) -> [UInt8] {
    let sections = schemas.all.compactMap { schema -> String? in
      let lines = values(schema).map { "\($0.key.name) = \($0.key.type.value(of: $0.value).inlineTOML)\n" }
      return lines.isEmpty ? nil : "[\(schema.path)]\n" + lines.joined()
    }
    return Array(sections.joined(separator: "\n").utf8)
  }
}

extension ConfigValue {
  fileprivate var inlineTOML: String {
    if let items = list { return "[" + items.map(\.inlineTOML).joined(separator: ", ") + "]" }
    guard let table else { return number?.text ?? description }
    return "{" + table.map { "\($0.key.quoted()) = \($0.value.inlineTOML)" }.joined(separator: ", ") + "}"
  }
}
