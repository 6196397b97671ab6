import KnobsDocument
import KnobsPrograms
import KnobsSession
import KnobsStore

/// What a command acts on: Knobs' own settings, or another file.
@MainActor
struct Subject {
  let store: Store
  let preferences: Derived<AppConfig>

  /// Nil for Knobs' own settings.
  let session: FileSession?
  private let ownStore: ConfigStore<AppConfig>?

  init(_ arguments: Arguments, for command: Command) throws {
    let target = try arguments.target()
    let file = target.file ?? AppForm.file
    // An edit that was worked out on half a file could be of the wrong kind.
    if command.changesFile { try file.awaitOtherWriters() }
    if Self.isOwn(file, arguments) {
      let own = AppForm.makeStore(file: file, isLive: command.isLive)
      (ownStore, preferences) = (own, own.cautious)
      (store, session) = (own.core, nil)
    } else {
      ownStore = command.needsPreferences ? AppForm.makeStore(isLive: false) : nil
      preferences = ownStore?.cautious ?? AppForm.defaults
      let opened = try FileSession(
        file: file, format: arguments.format, schemaPath: arguments.schema, program: target.profile,
        preferences: preferences, isLive: command.isLive)
      (store, session) = (opened.store, opened)
    }
    if command.needsManual { session?.manual.read() }
    if arguments.has(.noCheck) { store.saveCheck = nil }
    store.isDryRun = arguments.has(.dryRun)
    let state = store.state.value
    if let sign = store.document.format.foreignSign, state.failure == nil, !command.takesForeignFile {
      throw StoreError(.invalid, file: store.file.name, EditFault.foreign(sign))
    }
    if let number = state.interruptedVersion, command.name != Command.restore.name {
      complain(error(.cutOffSave(version: number)).description)
    }
    if let failure = state.failure {
      guard failure.location != nil, command.takesBrokenFile else { throw failure }
    } else if !state.fileExists, !isOwn, !command.takesMissingFile, target.profile == nil {
      throw error(.noSuchFile)
    }
  }

  var isOwn: Bool { session == nil }

  /// The settings of the form that stand for one key each.
  var rows: [(key: ConfigPath, setting: any Setting)] {
    store.form.settings.compactMap { setting in
      guard let key = setting.key, !key.isRoot else { return nil }
      return (key, setting)
    }
  }

  /// The key of the arguments, as the file spells it.
  func key(in arguments: Arguments) throws(StoreError) -> ConfigPath? {
    guard let key = arguments.key else { return nil }
    let spelled = try store.resolve(key)
    // A table is meant as it is named.
    let isTable = arguments.has(.json) && arguments.value.hasPrefix("{")
    return isTable ? spelled : session?.place(of: spelled) ?? spelled
  }

  func value(at key: ConfigPath) -> ConfigValue? { store.model?.value(at: key) }

  func setting(at key: ConfigPath) throws(StoreError) -> any Setting {
    guard let setting = store.model?.setting(at: key) else { throw missing(key) }
    return setting
  }

  func error(_ fault: CommandFault) -> StoreError {
    StoreError(.invalid, file: store.file.name, fault)
  }

  func missing(_ key: ConfigPath) -> StoreError {
    if store.model?.setting(at: key)?.role == .declared {
      return error(.noDefault(key))
    }
    if store.document.commentedDefaults.contains(where: { $0.path == key }) {
      return error(.commentedOut(key))
    }
    session?.manual.read()
    if store.model?.setting(at: key)?.description.documentation != nil {
      return error(.onlyInManual(key))
    }
    // The likeliest mistake is a name that has a dot in it.
    let names = key.keys
    let joined = names.indices.dropLast().map { split in
      let last = names[split...].joined(separator: ".")
      return ConfigPath((names[..<split] + [last]).map { .key($0) })
    }
    let similar = joined.first { value(at: $0) != nil }
    return error(isOwn ? .noSuchOwnSetting(key, similar: similar) : .noSuchKey(key, similar: similar))
  }

  /// Knobs' own file is like any other once the arguments say how to read it.
  private static func isOwn(_ file: ConfigFile, _ arguments: Arguments) -> Bool {
    guard arguments.schema == nil,
      arguments.format ?? AppForm.format == AppForm.format
    else { return false }
    return file.realPath == AppForm.file.realPath
  }
}
