import KnobsDocument
import KnobsStore

/// What a command acts on: Knobs' own settings under their form, or another file under its schema, if it has one.
@MainActor
struct Subject {
  let store: Store
  let document: ConfigDocument
  let preferences: ConfigStore<AppConfig>

  /// Nil for Knobs' own settings.
  let session: FileSession?

  /// The values in effect. For Knobs' own settings, defaults are included.
  let values: Derived<ConfigValue>

  init(_ arguments: Arguments) throws {
    let isLive = arguments.command == .watch
    let file = arguments.file.map(ConfigFile.init) ?? AppForm.file
    let isOwn = file.realPath == AppForm.file.realPath && arguments.format ?? .toml == .toml && arguments.schema == nil
    preferences = AppForm.makeStore(file: isOwn ? file : AppForm.file, isLive: isLive && isOwn)
    session =
      isOwn
      ? nil
      : try FileSession(
        file: file, format: arguments.format, schemaPath: arguments.schema, preferences: preferences.cautious,
        isLive: isLive)
    store = session?.store ?? preferences.core
    values = isOwn ? preferences.config.map { ConfigValue(encoding: $0) ?? .emptyTable } : store.state.map(\.values)
    if let number = store.state.value.interruptedVersion, arguments.command != .restore {
      printError(
        "\(file.name): a save was cut off, so the file may be half written; knobs restore \(number) gives it as it was before"
          .withoutControls)
    }
    let failure = store.state.value.failure
    if let failure {
      // To `check` this is a finding like any other, to `watch` a state that will pass, and the history may mend it.
      guard failure.location != nil, arguments.command?.takesBrokenFile == true else { throw failure }
    }
    guard isOwn || store.sync.fileExists || failure != nil || arguments.command?.takesMissingFile == true else {
      throw StoreError(.unreadable, file: file.name, "there is no such file")
    }
    document = try store.sync.document ?? ConfigDocument(bytes: [], format: store.sync.format)
  }

  var fileName: String { store.sync.file.name }
  var isOwn: Bool { session == nil }

  /// The setting for a key of a file that has a schema.
  func schemaSetting(at key: ConfigPath) -> FileSetting? {
    session?.model.source.hasSchema == true ? session?.model.source.setting(at: key) : nil
  }

  /// The value in effect, or else the one that the file has under a key which the form does not know.
  func value(at key: ConfigPath) -> ConfigValue? {
    if let value = values.value[key] ?? store.state.value.values[key] { return value }
    return schemaSetting(at: key).flatMap { $0.role == .item ? $0.currentValue : $0.declaredDefault }
  }

  func missing(_ key: ConfigPath) -> StoreError {
    if schemaSetting(at: key)?.role == .declared {
      return StoreError(.invalid, file: fileName, "\(key) is not set, and its default is not known")
    }
    if document.commentedDefaults.contains(where: { $0.path == key }) {
      return StoreError(.invalid, file: fileName, "there is no key \(key); it is commented out")
    }
    // The likeliest mistake is a name that has a dot in it.
    let names = key.steps.compactMap(\.key)
    let joined = names.indices.dropLast().map {
      ConfigPath((names[..<$0] + [names[$0...].joined(separator: ".")]).map { .key($0) })
    }
    let hint =
      joined.first { value(at: $0) != nil }.map { "; did you mean \($0)?" } ?? (isOwn ? "; knobs list shows all" : "")
    return StoreError(.invalid, file: fileName, "there is no \(isOwn ? "setting" : "key") \(key)\(hint)")
  }
}
