import Dispatch
import KnobsDocument
import KnobsPrograms
import KnobsStore

/// Plans what a file of settings would change on this machine.
@MainActor
package struct SettingsImport {
  package enum Outlook: Equatable {
    case changes
    case isSoAlready
    case isRefused(String)
  }

  package let workspace: Workspace
  private let file: SettingsFile

  package init(of file: SettingsFile, in workspace: Workspace) {
    (self.file, self.workspace) = (file, workspace)
  }

  /// Has the programs' manuals read on other threads, which planning would otherwise wait for.
  package func prepare(then completion: @escaping @MainActor () -> Void) {
    let manuals = file.entries.map(\.program).uniqued().compactMap { id -> ManualLoader? in
      guard let profile = Catalogue.shared[id], let own = profile.file else { return nil }
      return (try? workspace.open(own, program: profile))?.session?.manual
    }
    let unread = manuals.filter { !$0.isRead.value }
    guard !unread.isEmpty else { return completion() }
    var count = unread.count
    for manual in unread {
      manual.isRead.subscribe(manual) { _, _, _ in
        count -= 1
        if count == 0 { DispatchQueue.main.async(execute: completion) }
      }
      manual.startReading()
    }
  }

  /// For the `chosen` entries, or for all. No program has been asked yet.
  package func uncheckedPlan(for chosen: [SettingsFile.Entry]? = nil) -> Plan {
    // A conditional include must come after the lines that it is to override.
    let entries = chosen ?? file.entries
    let includes = Dictionary(grouping: entries, by: \.program).compactMapValues {
      Catalogue.shared[$0[0].program].flatMap(ConditionalIncludes.init(of:))
    }
    func isConditional(_ entry: SettingsFile.Entry) -> Bool { includes[entry.program]?.parts(of: entry.key) != nil }
    let all = requests(for: entries.filter { !isConditional($0) } + entries.filter(isConditional))
    var plan = workspace.uncheckedPlan(all.flatMap { (try? $0.get()) ?? [] })
    let refusals = all.compactMap { if case .failure(let error) = $0 { error } else { nil } }
    plan.refusals = refusals.uniqued(by: \.description) + plan.refusals
    plan.diffs.removeAll(where: \.isEmpty)
    return plan
  }

  /// For each entry, what would become of it by itself.
  package var outlooks: [Outlook] {
    let all = requests(for: file.entries)
    let bySource = Dictionary(grouping: all.flatMap { (try? $0.get()) ?? [] }) { ObjectIdentifier($0.source.store) }
    let doubtful = bySource.filter { !workspace.uncheckedPlan($0.value).refusals.isEmpty }.keys
    return all.map { result in
      do throws(StoreError) {
        let requests = try result.get()
        guard requests.contains(where: { doubtful.contains(ObjectIdentifier($0.source.store)) }) else {
          return requests.isEmpty ? .isSoAlready : .changes
        }
        guard let refusal = workspace.uncheckedPlan(requests).refusals.first else { return .changes }
        throw refusal
      } catch {
        return .isRefused(error.cause.text)
      }
    }
  }

  /// Every line that a diff of the plan would write, whatever it holds. The file's own secrets stay hidden.
  package func preview(of diff: Plan.Diff) -> String {
    lines(from: diff.store?.messages.savedBytes, to: diff.new, in: diff)
  }

  /// The same in two parts: what the entries change, and the text that a new file has before that.
  package func changes(of diff: Plan.Diff) -> String { lines(from: diff.old, to: diff.new, in: diff) }

  package func startingText(of diff: Plan.Diff) -> String? {
    diff.store?.state.value.fileExists == true || diff.old.isEmpty ? nil : lines(from: [], to: diff.old, in: diff)
  }

  private func lines(from old: [UInt8]?, to new: [UInt8], in diff: Plan.Diff) -> String {
    let masker = diff.store?.messages.masker
    return masker?.diff(from: old ?? [], toForeign: new, name: diff.sourceName).description ?? ""
  }

  /// In the order of the entries.
  private func requests(for entries: [SettingsFile.Entry]) -> [Result<[EditRequest], StoreError>] {
    var planners = Dictionary(grouping: entries, by: \.program).mapValues { own in
      Result { () throws(StoreError) in
        try ImportPlanner(for: own[0].program, entries: own, from: file.name, in: workspace)
      }
    }
    return entries.map { entry in
      Result { () throws(StoreError) in
        guard var planner = try planners[entry.program]?.get() else { return [] }
        defer { planners[entry.program] = .success(planner) }
        return try planner.requests(for: entry)
      }
    }
  }
}
