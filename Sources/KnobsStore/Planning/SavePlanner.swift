import KnobsDocument

/// Decides which of a source's unsaved changes may be written, and remembers what the user has overruled.
///
/// A plan is made in two steps, because the program's check may take seconds and a window runs it on another
/// thread.
@MainActor
final class SavePlanner {
  var model: (any FormModel)?
  /// What another check has said no longer counts.
  var check: (any SaveCheck)? {
    didSet { raised = [] }
  }
  /// Tells which edits would have no effect in a new text. It also gets the values that are saved.
  var claimCheck: (@MainActor (ConfigDocument, _ saved: ConfigValue) -> [CheckRefusal])?
  /// The keys whose changes are not saved, because the application was ended while they were being typed.
  var abandonedKeys: [ConfigPath] = []

  private var raised: [CheckRefusal] = []
  private var overruled: [CheckRefusal] = []

  /// The first step. What the user has left half done holds back no other change.
  func plan(
    saving copy: WorkingCopy, editedFrom base: DocumentSnapshot, to backend: any Backend, overrulingChecks: Bool = false
  ) -> Plan {
    var accepted = copy.changeSet
    if !abandonedKeys.isEmpty { accepted = accepted.keeping(accepted.changes.filter { !$0.touches(abandonedKeys) }) }
    var plan = Plan()
    if !overrulingChecks, let missing = unfinished(in: copy) {
      plan.refusals = [backend.error(.unfinished(missing))]
      accepted = accepted.keeping(accepted.largestPart { unfinished($0.result.values, in: copy) == nil }.kept)
    }
    let ineffective = overrulingChecks ? [] : ineffectiveEdits(in: copy)
    if !ineffective.isEmpty {
      plan.refusals += ineffective.map { StoreError(.invalid, file: backend.name, $0) }
      accepted = accepted.keeping(accepted.changes.filter { !$0.touches(ineffective.map(\.key)) })
    }
    plan.diffs = [Plan.Diff(sourceName: backend.name, edited: copy.edited, base: base, accepted: accepted)]
    return plan
  }

  /// The work of asking the program. Nil if there is no check, or no change.
  func review(of plan: Plan) -> (@Sendable () -> CheckedChanges)? {
    guard let check, let changes = plan.diffs.first?.accepted, !changes.isEmpty else { return nil }
    let values = changes.result.values
    let keys = overruled.filter { $0.applies(to: values) }.map(\.key)
    return { [standing = checkRefusals(to: values)] in
      CheckedChanges(of: changes, by: check, overruled: keys, standing: standing)
    }
  }

  /// The second step: the plan without what the program has refused.
  func plan(_ first: Plan, after checked: CheckedChanges, of backend: any Backend) -> Plan {
    let checked = model.map { checked.hidingSecrets(by: $0.masker) } ?? checked
    var plan = first
    plan.diffs[0].accepted = checked.accepted
    plan.diffs[0].verdict = checked.verdict
    plan.refusals = checked.checkRefusals.map { StoreError(.invalid, file: backend.name, $0) } + first.refusals
    return plan
  }

  /// What keeps some of the edits from being saved until the user finishes it.
  func unfinished(in copy: WorkingCopy) -> ValueProblem? { unfinished(copy.values, in: copy) }

  /// Those of the last save that are still about what the user has.
  func checkRefusals(to values: ConfigValue) -> [CheckRefusal] { raised.filter { $0.applies(to: values) } }

  func noteCheckRefusals(of plan: Plan) {
    raised = plan.refusals.compactMap { $0.cause as? CheckRefusal }
  }

  /// Lets the next save have the change that a refusal is about, and no other.
  func overrule(_ checkRefusal: CheckRefusal) {
    overruled.append(checkRefusal)
  }

  func didSave(_ values: ConfigValue) {
    overruled.removeAll { $0.applies(to: values) }
  }

  private func ineffectiveEdits(in copy: WorkingCopy) -> [CheckRefusal] {
    (claimCheck?(copy.edited.document, copy.lastSeen.values) ?? []).filter { !overruled.contains($0) }
  }

  private func unfinished(_ values: ConfigValue, in copy: WorkingCopy) -> ValueProblem? {
    model?.unfinished(in: values, since: copy.saved?.values ?? .emptyTable)
  }
}
