import KnobsSession
import KnobsStore
import KnobsText

extension Command {
  static let set: Command = Command(
    name: "set", operands: [.key, .value], summary: tr("Change a value, and no other byte of the file"),
    options: [.dryRun, .noCheck, .stdin], takesMissingFile: true, changesFile: true, needsManual: true
  ) { call in
    try request(.set(call.arguments.value, as: call.arguments.has(.json) ? .json : .argument), in: call)
  }

  static let unset: Command = Command(
    name: "unset", operands: [.key], summary: tr("Remove a key"), options: [.dryRun, .noCheck], changesFile: true
  ) { call in
    try request(.unset, in: call)
  }

  private static func request(_ change: RequestedChange, in call: Invocation) throws {
    let requests = [EditRequest(change, at: call.arguments.key ?? .root, in: call.source)]
    let isDryRun = call.arguments.has(.dryRun)
    let plan: Plan
    do throws(StoreError) {
      plan = isDryRun ? call.workspace.plan(requests) : try call.workspace.planAndCommit(requests)
      for warning in plan.warnings { printMessage(warning.description) }
      if let refusal = plan.refusals.first { throw refusal }
    } catch {
      throw call.suggestingNoCheck(for: error)
    }
    for diff in plan.diffs where isDryRun { try call.outputDiff(from: call.store.messages.savedBytes, to: diff.new) }
  }
}
