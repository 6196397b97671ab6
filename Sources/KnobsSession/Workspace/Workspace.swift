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

  /// A file as it was last told to be read when it was changed. A schema that is gone by now is done without.
  func openAsRecorded(_ file: ConfigFile, program: Profile? = nil) throws(StoreError) -> ConfigSource {
    if let known = sources.first(where: { $0.identity == file.realPath }) { return known }
    let reader = History(of: file.realPath).reader
    let format = reader?.format.flatMap(Catalogue.shared.format(named:))
    let described = reader?.schema.flatMap { try? open(file, format: format, schema: $0, program: program) }
    if let described { return described }
    return try open(file, format: format, program: program)
  }

  /// A file of a program as `set -p` has it: with its manual, and with edits going to the file where they win.
  func openForEditing(_ file: ConfigFile, of program: Profile) throws(StoreError) -> ConfigSource {
    let source = try open(file, program: program)
    if let failure = source.store.state.value.failure { throw failure }
    source.session?.manual.read()
    source.session?.reachOtherFiles()
    return source
  }

  /// Knobs' own settings.
  package func open(_ settings: ConfigStore<AppConfig>) -> ConfigSource {
    add(ConfigSource(store: settings.core, session: nil))
  }

  package func close(_ source: ConfigSource) {
    sources.removeAll { $0.store === source.store }
  }

  /// What some requests would change, and the reasons to refuse them. Each source is edited and checked once, and this
  /// blocks until that is over.
  package func plan(_ requests: [EditRequest]) -> Plan {
    checked(uncheckedPlan(requests))
  }

  /// The same before any program is asked.
  package func uncheckedPlan(_ requests: [EditRequest]) -> Plan {
    var plan = Plan()
    let bySource = Dictionary(grouping: requests) { ObjectIdentifier($0.source.store) }
    for source in requests.map(\.source).uniqued(by: { ObjectIdentifier($0.store) }) {
      let own = bySource[ObjectIdentifier(source.store)] ?? []
      plan.append(EditRequestPlanner(source: source, overrulesChecks: !isChecked).plan(own))
    }
    return plan
  }

  /// A plan with what its programs say of it. This blocks.
  package func checked(_ plan: Plan) -> Plan {
    var result = plan
    PlanChecker.check(plan) { result = $0 }
    for diff in plan.diffs { diff.store?.waitForDisk(for: .command) }
    return result
  }

  /// Writes a plan, unless anything in it is refused. If one source fails, those before it are taken back. It blocks
  /// until that is over.
  package func commit(_ plan: Plan) throws(StoreError) {
    if let refusal = plan.refusals.first { throw refusal }
    try PlanWriter(plan).write()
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
    return verdict == diff.verdict ? nil : store.warning(about: verdict)
  }

  private func add(_ source: ConfigSource) -> ConfigSource {
    sources.append(source)
    return source
  }
}
