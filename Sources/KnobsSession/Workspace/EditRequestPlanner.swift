import KnobsDocument
import KnobsStore

/// One change that is asked for by key, as `set` and `unset` do.
package struct EditRequest {
  let change: RequestedChange
  /// As the user has typed it.
  let key: ConfigPath
  let source: ConfigSource
  /// Whether the value gets a line of its own after the key's others, on which it builds.
  var addsLine: Bool = false

  package init(_ change: RequestedChange, at key: ConfigPath, in source: ConfigSource) {
    self.change = change
    self.key = key
    self.source = source
  }
}

/// Makes the plan for the requests to one source: it finds their keys, reads their values, and gathers the warnings.
@MainActor
struct EditRequestPlanner {
  private typealias Step = (key: ConfigPath, change: RequestedChange)

  /// The edits to one of the program's files.
  private struct Part {
    let store: Store
    var edits: [ConfigEdit] = []
    /// The file with so many of them made.
    var made: (document: ConfigDocument, count: Int)?
  }

  let source: ConfigSource
  let overrulesChecks: Bool

  /// Each request sees the values that those before it have set.
  func plan(_ requests: [EditRequest]) -> Plan {
    var values = store.state.value.values
    var (steps, parts, refusals) = ([Step](), [Part(store: store)], [StoreError]())
    routing?.forgetClaims()
    defer { routing?.tracker.plannedDocuments = [:] }
    for request in requests {
      do {
        let step = (key: try key(of: request), change: request.change)
        if request.addsLine, case .set(let text, _, let expansion) = step.change {
          parts[0].edits.append(.write(step.key, .string(text), WriteOptions(placement: .last, expansion: expansion)))
          continue
        }
        routing?.tracker.resolve(requests.count == 1 ? step.key : nil)
        let new = try self.edits(for: step, in: values)
        // A lone request is spared the copy. Edits that fail here are refused by the store, which knows their line.
        if requests.count > 1 {
          for edit in new { try? values.apply(edit) }
        }
        steps.append(step)
        try route(new, into: &parts)
      } catch {
        refusals.append(error)
      }
    }
    guard refusals.isEmpty else { return Plan(refusals: refusals) }
    var plan = Plan()
    for part in parts where !part.edits.isEmpty || parts.count == 1 {
      plan.append(part.store.plan(part.edits, overrulingChecks: overrulesChecks))
    }
    if let diff = plan.diffs.first, diff.store === store {
      plan.warnings = valueWarnings(about: steps, in: diff.document)
    }
    guard plan.refusals.isEmpty else { return plan }
    plan.warnings += precedenceWarnings(about: steps, after: plan)
    return plan
  }

  private var store: Store { source.store }
  private var routing: EditRouting? { source.session?.routing }

  private func route(_ edits: [ConfigEdit], into parts: inout [Part]) throws(StoreError) {
    guard let routing else {
      parts[0].edits += edits
      return
    }
    var route = routing.route(edits)
    // A place is given by the number of a line, which the edits before this one may have moved.
    if route.parts.contains(where: { $0.edits.contains { $0.options?.placement != nil } }),
      parts.contains(where: { !$0.edits.isEmpty })
    {
      routing.tracker.plannedDocuments = documents(after: &parts)
      route = routing.route(edits)
    }
    for routed in route.parts {
      let target = try routing.tracker.store(of: routed.file)
      if !parts.contains(where: { $0.store === target }) { parts.append(Part(store: target)) }
      for index in parts.indices where parts[index].store === target { parts[index].edits += routed.edits }
      if let claim = route.claim { routing.expect(claim, of: target, having: nil) }
    }
  }

  /// By real path. Edits that fail here are refused by the store, which knows their line.
  private func documents(after parts: inout [Part]) -> [String: ConfigDocument] {
    var documents: [String: ConfigDocument] = [:]
    for (index, part) in parts.enumerated() {
      var (document, count) = part.made ?? (part.store.document, 0)
      try? document.apply(Array(part.edits[count...]))
      parts[index].made = (document, part.edits.count)
      documents[part.store.backend.identity] = document
    }
    return documents
  }

  private func key(of request: EditRequest) throws(StoreError) -> ConfigPath {
    guard case .set(let text, let textSource, _) = request.change else { return try source.resolve(request.key) }
    do {
      let isTable = textSource == .json && text.hasPrefix("{")
      return try source.keyResolver.resolve(toSet: request.key, isTable: isTable) {
        store.model?.setting(at: $0)?.provenance == .declared
      }
    } catch {
      throw store.messages.error(for: .format(error))
    }
  }

  private func edits(for step: Step, in values: ConfigValue) throws(StoreError) -> [ConfigEdit] {
    if case .unset = step.change, values[step.key] ?? source.value(at: step.key) == nil,
      routing?.valueInForce(at: step.key)?.isRemovable != true
    {
      throw source.error(forMissing: step.key)
    }
    // Knobs' own settings take no new keys.
    if source.isOwn { _ = try source.setting(at: step.key) }
    do {
      return try store.model?.edits(for: step.change, at: step.key, in: values, overrulingChecks: overrulesChecks) ?? []
    } catch {
      throw store.messages.error(for: error)
    }
  }

  private func valueWarnings(about steps: [Step], in edited: ConfigDocument) -> [StoreError] {
    let warnings = store.model?.warnings(about: steps.map(\.key), editedIn: edited) ?? []
    return zip(steps, warnings).compactMap { step, warning in
      warning.map { source.warning($0, at: edited.location(of: step.key)) }
    }
  }

  /// A line that wins only under a condition refuses nothing, and one that an `unset` has uncovered is no fault.
  private func precedenceWarnings(about steps: [Step], after plan: Plan) -> [StoreError] {
    guard let tracker = routing?.tracker, let before = tracker.current?.resolver else { return [] }
    let mayWarn = steps.contains { step in
      let resolution = before.resolve(step.key)
      let isSureToWin = if case .set = step.change { !overrulesChecks } else { false }
      return !resolution.conditional.isEmpty || (!isSureToWin && resolution.hasOtherLines)
    }
    guard mayWarn || !before.warnings.isEmpty else { return [] }
    var documents = tracker.documents
    for diff in plan.diffs { documents[diff.store?.backend.identity ?? ""] = diff.document }
    let resolver = tracker.files.resolver(about: steps.count == 1 ? steps[0].key : nil, edited: documents)
    let warnings = steps.compactMap { step -> EditWarning? in
      let resolution = resolver.resolve(step.key)
      guard case .set = step.change else {
        return resolution.value == nil
          ? nil : resolution.winners.last.map { .stillSet(step.key, by: $0.place.description) }
      }
      if overrulesChecks, let line = resolution.overridingLine {
        return .overridden(step.key, by: line.place.description)
      }
      return resolution.conditional.first.map { .mayBeOverridden(step.key, by: $0.place.description) }
    }
    return warnings.map { source.warning($0) } + resolver.warnings.map { source.warning($0) }
  }
}
