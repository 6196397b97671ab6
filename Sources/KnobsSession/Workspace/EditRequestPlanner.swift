import KnobsDocument
import KnobsStore

/// One change that is asked for by key, as `set` and `unset` do.
package struct EditRequest {
  let change: RequestedChange
  /// As the user has typed it.
  let key: ConfigPath
  let source: ConfigSource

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

  let source: ConfigSource
  let overrulesChecks: Bool

  /// Each request sees the values that those before it have set.
  func plan(_ requests: [EditRequest]) -> Plan {
    var values = store.state.value.values
    var (steps, edits, refusals) = ([Step](), [ConfigEdit](), [StoreError]())
    for request in requests {
      do {
        let step = (key: try key(of: request), change: request.change)
        let new = try self.edits(for: step, in: values)
        // A lone request is spared the copy. Edits that fail here are refused by the store, which knows their line.
        if requests.count > 1 {
          for edit in new { try? values.apply(edit) }
        }
        steps.append(step)
        edits += new
      } catch {
        refusals.append(error)
      }
    }
    guard refusals.isEmpty else { return Plan(refusals: refusals) }
    var plan = store.plan(edits, overrulingChecks: overrulesChecks)
    guard let diff = plan.diffs.first else { return plan }
    plan.warnings = valueWarnings(about: steps, in: diff.document)
    guard plan.refusals.isEmpty else { return plan }
    if let warning = source.warning(about: diff.verdict) { plan.warnings.append(warning) }
    plan.warnings += precedenceWarnings(about: steps.map(\.key), in: diff.document)
    return plan
  }

  private var store: Store { source.store }

  private func key(of request: EditRequest) throws(StoreError) -> ConfigPath {
    guard case .set(let text, let textSource) = request.change else { return try source.resolve(request.key) }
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
    if case .unset = step.change, values[step.key] ?? source.value(at: step.key) == nil {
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
      if let warning { return source.warning(warning, at: edited.location(of: step.key)) }
      guard case .unset = step.change, case .changedAgain? = store.document.warning(at: step.key) else { return nil }
      return source.warning(EditWarning.stillSetElsewhere(step.key))
    }
  }

  private func precedenceWarnings(about keys: [ConfigPath], in edited: ConfigDocument) -> [StoreError] {
    guard let precedence = source.precedence(about: keys.count == 1 ? keys[0] : nil, in: edited) else { return [] }
    let overridden = keys.compactMap { key in
      precedence.overridingLine(of: key).map {
        source.warning(EditWarning.overridingLine(key, $0), at: $0.overrides ? edited.location(of: key) : nil)
      }
    }
    return overridden + precedence.warnings.map { source.warning($0) }
  }
}
