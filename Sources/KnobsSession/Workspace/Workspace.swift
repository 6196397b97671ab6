import KnobsDocument
import KnobsPrograms
import KnobsStore

/// The sources that one command, or the windows of one process, have open. Each is open once, however it is named.
@MainActor
package final class Workspace {
  package let preferences: Derived<AppConfig>
  private let isLive: Bool
  private let isChecked: Bool
  private var sources: [ConfigSource] = []

  /// With `isLive`, its sources follow changes by other programs. Without `isChecked`, no program or schema is asked,
  /// and no doubt refuses an edit.
  package init(preferences: Derived<AppConfig>, isLive: Bool = false, isChecked: Bool = true) {
    self.preferences = preferences
    self.isLive = isLive
    self.isChecked = isChecked
  }

  /// `format`, `schema` and `program` override what would be found out, unless the file is open already. With a
  /// `scope`, the source may leave out all but that key, and is only to be read.
  package func open(
    _ file: ConfigFile, format: ConfigFormat? = nil, schema: String? = nil, program: Profile? = nil,
    scope: ConfigPath? = nil,
    through backend: (ConfigFile) -> any Backend = { FileBackend($0) }
  ) throws(StoreError) -> ConfigSource {
    let identity = file.realPath
    if let known = sources.first(where: { $0.identity == identity }) { return known }
    let session = try FileSession(
      file: file, format: format, schemaPath: schema, program: program, scope: scope, preferences: preferences,
      isLive: isLive,
      backend: backend)
    if isLive { session.follow() }
    if !isChecked { session.store.saveCheck = nil }
    return add(ConfigSource(store: session.store, session: session))
  }

  /// Knobs' own settings.
  package func open(_ settings: ConfigStore<AppConfig>) -> ConfigSource {
    add(ConfigSource(store: settings.core, session: nil))
  }

  package func close(_ source: ConfigSource) {
    sources.removeAll { $0.store === source.store }
  }

  /// What some requests would change, and the reasons to refuse them. Each source is edited and checked once.
  package func plan(_ requests: [EditRequest]) -> Plan {
    var plan = Plan()
    for source in requests.map(\.source).uniqued(by: { ObjectIdentifier($0.store) }) {
      let own = requests.filter { $0.source.store === source.store }
      plan.append(EditRequestPlanner(source: source, overrulesChecks: !isChecked).plan(own))
    }
    return plan
  }

  /// Writes a plan, one source after another, unless anything in it is refused. It blocks until that is over.
  package func commit(_ plan: Plan) throws(StoreError) {
    if let refusal = plan.refusals.first { throw refusal }
    for diff in plan.diffs {
      guard let store = diff.store else { throw StoreError(.invalid, file: diff.sourceName, SessionError.notOpen) }
      try store.commit(diff)
    }
  }

  /// If another program has changed one of the keys meanwhile, the later change wins.
  package func planAndCommit(_ requests: [EditRequest]) throws(StoreError) -> Plan {
    // An index into a list that has changed may mean another item.
    let mayRepeat = !requests.contains(where: \.key.isInItem)
    while true {
      var plan = plan(requests)
      guard plan.refusals.isEmpty else { return plan }
      do {
        try commit(plan)
        plan.warnings += plan.diffs.compactMap(warningOfSecondCheck)
        return plan
      } catch {
        guard error.kind == .conflict, mayRepeat else { throw error }
        for request in requests { request.source.session?.precedence?.refresh() }
      }
    }
  }

  /// A save that was merged with another program's change has been checked again, perhaps in vain.
  private func warningOfSecondCheck(after diff: Plan.Diff) -> StoreError? {
    guard let store = diff.store, case let verdict = store.state.value.verdict else { return nil }
    return verdict == diff.verdict ? nil : ConfigSource(store: store, session: nil).warning(about: verdict)
  }

  private func add(_ source: ConfigSource) -> ConfigSource {
    sources.append(source)
    return source
  }
}
