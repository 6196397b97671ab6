import KnobsDocument
import KnobsSession
import KnobsStore
import KnobsText

extension Command {
  static let set: Command = Command(
    name: "set", operands: [.key, .value], summary: tr("Change a value, and no other byte of the file"),
    options: [.dryRun, .noCheck, .stdin, .literal, .expand], takesMissingFile: true, changesFile: true,
    needsManual: true
  ) { call in
    let arguments = call.arguments
    let expansion: Expansion? = arguments.has(.literal) ? .literal : arguments.has(.expand) ? .expanded : nil
    try request(.set(arguments.value, as: arguments.has(.json) ? .json : .argument, expansion: expansion), in: call)
  }

  static let unset: Command = Command(
    name: "unset", operands: [.key], summary: tr("Remove a key"), options: [.dryRun, .noCheck], changesFile: true
  ) { call in
    try request(.unset, in: call)
  }

  private static func request(_ change: RequestedChange, in call: Invocation) throws {
    if call.arguments.file == nil { call.source.session?.reachOtherFiles() }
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
    for diff in plan.diffs {
      let store = diff.store ?? call.store
      if isDryRun {
        try call.outputDiff(from: store.messages.savedBytes, to: diff.new, of: store)
      } else if store !== call.store, diff.old != diff.new {
        try output(lines: [tr("Changed \(store.backend.path)")])
      }
    }
  }
}
