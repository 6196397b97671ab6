import KnobsDocument
import KnobsStore

/// What a command acts on: Knobs' own settings under their form, or any other file as it is.
@MainActor
struct Subject {
  let store: Store
  let document: ConfigDocument

  /// The values in effect, defaults included.
  let values: Derived<ConfigValue>
  let hasForm: Bool

  init(_ arguments: Arguments) throws {
    let isLive = arguments.command == .watch
    let file = arguments.file.map(ConfigFile.init) ?? AppForm.file
    hasForm = file.path == AppForm.file.path && arguments.format ?? .toml == .toml
    if hasForm {
      let typed = AppForm.makeStore(file: file, isLive: isLive)
      store = typed.core
      values = typed.config.map { ConfigValue(encoding: $0) ?? .emptyTable }
    } else {
      store = Store(file: file, format: try arguments.format ?? Self.format(of: file))
      store.start(model: nil, form: Form(pages: []), isLive: isLive)
      values = store.state.map(\.values)
    }
    if let failure = store.state.value.failure {
      // To `check` this is a finding like any other, and to `watch` a state that will pass.
      guard failure.location != nil, arguments.command == .check || isLive else { throw failure }
    }
    guard hasForm || store.sync.fileExists || store.state.value.failure != nil || isLive || arguments.command == .set
    else {
      throw StoreError(.unreadable, file: file.name, "there is no such file")
    }
    document = try store.sync.document ?? ConfigDocument(bytes: [], format: store.sync.format)
  }

  var fileName: String { store.sync.file.name }

  /// The value in effect, or else the one that the file has under a key which the form does not know.
  func value(at key: ConfigPath) -> ConfigValue? {
    values.value[key] ?? store.state.value.values[key]
  }

  func missing(_ key: ConfigPath) -> StoreError {
    // The likeliest mistake is a name that has a dot in it.
    let names = key.steps.compactMap(\.key)
    let joined = names.indices.dropLast().map {
      ConfigPath((names[..<$0] + [names[$0...].joined(separator: ".")]).map { .key($0) })
    }
    let hint =
      joined.first { value(at: $0) != nil }.map { "; did you mean \($0)?" } ?? (hasForm ? "; knobs list shows all" : "")
    return StoreError(.invalid, file: fileName, "there is no \(hasForm ? "setting" : "key") \(key)\(hint)")
  }

  private static func format(of file: ConfigFile) throws -> ConfigFormat {
    if let format = ConfigFormat(path: file.path) { return format }
    let bytes = try file.read()
    if let format = ConfigFormat(content: bytes ?? []) { return format }
    // Reading it as anything tells a binary file, or a broken encoding, from text of an unknown kind.
    guard (try? ConfigDocument(bytes: bytes ?? [], format: .spaced)) != nil else { return .spaced }
    let cause =
      bytes == nil
      ? "there is no such file, and its name does not tell a format"
      : "neither its name nor its content tells its format"
    throw StoreError(.unreadable, file: file.name, cause + "; name one with --format")
  }
}
