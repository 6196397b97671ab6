import KnobsDescription
import KnobsDocument

/// Judges edits by the enforced sources. What was wrong before is never a reason to refuse one.
@MainActor
struct SchemaEditValidator {
  let sources: DescriptionSources
  let traits: FormatTraits

  func problems(in values: ConfigValue, focus: ConfigPath? = nil) -> [ValueProblem] {
    sources.validate(values, traits: traits, focus: focus).problems
  }

  /// What is required and `values` lack, unless `old` lacked it too.
  func missing(in values: ConfigValue, since old: ConfigValue) -> ValueProblem? {
    let missing = problems(in: values).filter { $0.kind == .missing }
    guard !missing.isEmpty else { return nil }
    var known = problems(in: old).map { ProblemIdentity($0, in: old) }
    for problem in missing {
      guard let index = known.firstIndex(of: ProblemIdentity(problem, in: values)) else { return problem }
      known.remove(at: index)
    }
    return nil
  }

  /// Why the edits are refused. A key that is still missing from a table which they begin is no reason.
  /// With `isStart`, that also holds inside the value that they set.
  func error(in edits: [ConfigEdit], to before: ConfigValue, isStart: Bool = false) -> ValueProblem? {
    guard sources.isEnforced, let last = edits.last else { return nil }
    let after: ConfigValue
    do {
      after = try before.applying(edits)
    } catch {
      return ValueProblem(at: last.path, InputError.impossible(error.reason))
    }
    var focus = last.path.parent
    if case .set = last { focus = last.path }
    while !edits.allSatisfy({ $0.path.starts(with: focus) }) { focus = focus.parent }
    let found = problems(in: after, focus: focus)
    guard !found.isEmpty else { return nil }

    func isOnlyUnfinished(_ problem: ValueProblem) -> Bool {
      guard problem.kind == .missing else { return false }
      if problem.path.starts(with: last.path) { return isStart }
      let holder = after[problem.path] == nil ? problem.path.parent : problem.path
      return before[holder] == nil
    }
    let known = Set(problems(in: before, focus: focus).map { ProblemIdentity($0, in: before) })
    return found.first { !isOnlyUnfinished($0) && !known.contains(ProblemIdentity($0, in: after)) }
  }
}

/// A problem without its indexes, which stays the same when its item only moves in its list.
private struct ProblemIdentity: Hashable {
  let message: AnyHashable
  let keys: [String?]
  let value: ConfigValue?

  init(_ problem: ValueProblem, in values: ConfigValue) {
    message = AnyHashable(problem.message)
    keys = problem.path.steps.map(\.key)
    let found = values[problem.path]
    value = found?.isScalar == true && problem.kind != .unknownKey ? found : nil
  }
}
