import KnobsDocument
import KnobsPrograms
import KnobsStore

/// One open source of a workspace: Knobs' own settings, or another program's file.
@MainActor
package struct ConfigSource {
  package let store: Store
  /// Nil for Knobs' own settings.
  package let session: FileSession?

  /// That of its backend when it was opened. A link may come to lead elsewhere.
  let identity: String

  init(store: Store, session: FileSession?) {
    self.store = store
    self.session = session
    identity = store.backend.identity
  }

  package var isOwn: Bool { session == nil }

  var keyResolver: KeyResolver {
    KeyResolver(
      store.document, topSection: session?.profile?.top, hasDottedKeys: session?.profile?.hasDottedKeys == true)
  }

  /// A key that a user has typed, as the file spells it.
  package func resolve(_ key: ConfigPath) throws(StoreError) -> ConfigPath {
    do { return try keyResolver.resolve(key) } catch { throw store.messages.error(for: .format(error)) }
  }

  /// What the file gives a key, under any of its names, or else a schema's default.
  package func value(at key: ConfigPath) -> ConfigValue? {
    session?.precedence?.files.value(of: key, within: store.document) ?? store.model?.value(at: key)
  }

  package func setting(at key: ConfigPath) throws(StoreError) -> any Setting {
    guard let setting = store.model?.setting(at: key) else { throw error(forMissing: key) }
    return setting
  }

  /// Reads the program's other files. With a `key`, only that can be asked about. Nil if no other line has a say.
  package func resolver(about key: ConfigPath? = nil) -> Resolver? { session?.precedence?.resolve(key) }

  /// The same for all keys, with what may be changed of those files.
  var router: EditRouter? { resolver().flatMap { _ in session?.precedence?.current?.router } }

  package func warning(_ message: any Message, at place: SourceLocation? = nil) -> StoreError {
    store.messages.error(WarningMessage(message), at: place)
  }

  package func error(forMissing key: ConfigPath) -> StoreError { store.messages.error(reason(forMissing: key)) }

  private func reason(forMissing key: ConfigPath) -> MissingKeyError {
    if let resolution = resolver(about: key)?.resolve(key), let place = resolution.winners.last?.place.description {
      if resolution.outcome == .unknown { return .unknown(key, because: place) }
      if resolution.value != nil { return .setElsewhere(key, at: place) }
    }
    if store.model?.setting(at: key)?.provenance == .declared { return .noDefault(key) }
    if store.document.commentedDefaults.contains(where: { $0.path == key }) { return .commentedOut(key) }
    session?.manual.read()
    if store.model?.setting(at: key)?.description.documentation != nil { return .onlyInManual(key) }
    let similar = KeyResolver.alternatives(to: key).first { value(at: $0) != nil }
    return isOwn ? .noSuchOwnSetting(key, similar: similar) : .noSuchKey(key, similar: similar)
  }
}
