import KnobsDocument
import KnobsPrograms
import KnobsStore

/// Keeps a resolver up to date with a store's file, with the other files of its program, and with the edits to those.
///
/// It reads nothing until it is told which keys will be asked about.
@MainActor
package final class PrecedenceTracker {
  private enum Scope: Equatable {
    case nothing
    case key(String)
    case all
  }

  /// That an answer may be another one, although the store's own file is the same.
  struct Change: Equatable {
    var number: Int = 0
    var isFromOutside: Bool = false
  }

  /// Why there may be lines that are not known, once all keys are followed.
  package let warnings: Observable<[IncludeWarning]> = Observable([])
  let changes: Observable<Change> = Observable(Change())
  let files: ProgramFiles

  private weak var store: Store?
  private let open: (ConfigFile) throws(StoreError) -> FileSession
  /// Those of the other files that have been edited, by real path.
  private var others: [String: (session: FileSession, drafts: DraftKeeper?)] = [:]
  private var scope: Scope = .nothing
  private var latest: (revisions: [Int], view: SettingsInForce)?
  private var watcher: PatternWatcher?

  init(of store: Store, files: ProgramFiles, opening open: @escaping (ConfigFile) throws(StoreError) -> FileSession) {
    self.store = store
    self.files = files
    self.open = open
  }

  /// Which other files an edit may change.
  var reach: EditRouter.Reach = .none {
    didSet { if reach != oldValue { latest = nil } }
  }

  /// While a plan is being made: the files with its edits so far, by real path.
  var plannedDocuments: [String: ConfigDocument] = [:] {
    didSet { if !plannedDocuments.isEmpty || !oldValue.isEmpty { latest = nil } }
  }

  /// Nil until it has been told what to resolve.
  var current: SettingsInForce? {
    guard scope != .nothing else { return nil }
    let revisions = stores.map(\.revision)
    if let latest, latest.revisions == revisions { return latest.view }
    let key = if case .key(let name) = scope { ConfigPath([.key(name)]) } else { ConfigPath?.none }
    let documents = documents
    let resolver = files.resolver(about: key, edited: documents)
    let view = SettingsInForce(EditRouter(in: files, edited: documents, resolver: resolver, reach: reach))
    latest = (revisions, view)
    watcher?.watch(resolver.patterns)
    return view
  }

  /// Those of all files that are open, as the user has them, by real path.
  var documents: [String: ConfigDocument] {
    var all = others.mapValues(\.session.store.document)
    all[files.realPath] = store?.document
    return all.merging(plannedDocuments) { $1 }
  }

  var isFollowing: Bool { watcher != nil }

  func isResolving(_ key: ConfigPath) -> Bool { scope == .all || key.keys.last.map(Scope.key) == scope }

  /// With a `key`, only that can be asked about, which is quicker in a large file.
  @discardableResult
  package func resolve(_ key: ConfigPath? = nil) -> Resolver? {
    let wanted = key.map { Scope.key($0.keys.last ?? "") } ?? .all
    if scope != .all, scope != wanted {
      scope = wanted
      invalidate()
    }
    return current?.resolver
  }

  /// From now on, resolves all keys and follows changes to the other files.
  func follow() {
    watcher = PatternWatcher { [weak self] in self?.refresh() }
    scope = .all
    invalidate()
    store?.state.map { $0.isMidEdit ? nil : $0.revision }.observe(on: self) { tracker, _ in tracker.updateWarnings() }
  }

  /// Reads the other files again.
  package func refresh() {
    let known = current?.resolver
    files.forget()
    latest = nil
    // A save of the user's own must not take the rows out from under the next edit.
    if current?.resolver.hasSameLines(as: known) != true { announceChange(isFromOutside: true) }
    updateWarnings()
  }

  /// The store's own file, or one that is opened now to be edited along with it.
  func store(of file: FileReading) throws(StoreError) -> Store {
    if file.realPath == files.realPath, let store { return store }
    if let known = others[file.realPath] { return known.session.store }
    let session = try open(ConfigFile(file.path))
    if let failure = session.store.state.value.failure { throw failure }
    others[file.realPath] = (session, isFollowing ? DraftKeeper(for: session.store) : nil)
    guard isFollowing else { return session.store }
    store?.link(session.store)
    session.store.state.revision.subscribe(self) { tracker, _, _ in tracker.announceChange(isFromOutside: false) }
    return session.store
  }

  private var stores: [Store] {
    [store].compactMap { $0 } + others.sorted { $0.key < $1.key }.map(\.value.session.store)
  }

  private func invalidate() {
    latest = nil
    announceChange(isFromOutside: true)
  }

  private func announceChange(isFromOutside: Bool) {
    changes <~ Change(number: changes.value.number + 1, isFromOutside: isFromOutside)
  }

  private func updateWarnings() {
    warnings <~ current?.resolver.warnings ?? []
  }
}
