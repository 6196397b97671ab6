import KnobsStore

/// Asks each program of a plan about its new text.
@MainActor
package enum PlanChecker {
  /// The programs run on other threads, and `completion` gets the plan with their verdicts.
  package static func check(_ plan: Plan, then completion: @escaping @MainActor (Plan) -> Void) {
    var answers = [Plan?](repeating: nil, count: plan.diffs.count)
    guard !answers.isEmpty else { return completion(plan) }
    for (index, diff) in plan.diffs.enumerated() {
      let take: @MainActor (Plan) -> Void = { answer in
        answers[index] = answer
        if !answers.contains(where: { $0 == nil }) { completion(merging(answers.compactMap { $0 }, into: plan)) }
      }
      if let store = diff.store { store.check(diff, then: take) } else { take(Plan(refusals: [diff.notOpen])) }
    }
  }

  private static func merging(_ answers: [Plan], into unchecked: Plan) -> Plan {
    var plan = Plan(refusals: unchecked.refusals + answers.flatMap(\.refusals))
    plan.diffs = answers.flatMap(\.diffs)
    plan.warnings = unchecked.warnings
    if plan.refusals.isEmpty { plan.warnings += plan.diffs.compactMap { $0.store?.warning(about: $0.verdict) } }
    return plan
  }
}

extension Plan.Diff {
  var notOpen: StoreError { StoreError(.invalid, file: sourceName, SessionError.notOpen) }
}

extension Store {
  /// Why an edit was not checked. That there is no check at all is no news at each command.
  func warning(about verdict: CheckVerdict?) -> StoreError? {
    switch verdict {
    case nil, .accepted, .refused, .unchecked(.noCheck), .unchecked(.notInstalled), .unchecked(.overruled): nil
    case .unchecked(let reason): messages.error(WarningMessage(EditWarning.notChecked(reason)))
    }
  }
}
