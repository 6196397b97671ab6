import KnobsDocument
import KnobsGLib
import KnobsPrograms
import KnobsStore

/// Opens the sources of a timeline, to tell what its changes were and to take them back.
@MainActor
package struct HistorySources {
  /// Parsing two larger versions for each row would hold up a window.
  private static let sizeLimit: Int = 1 << 18

  package let workspace: Workspace

  package init(in workspace: Workspace) {
    self.workspace = workspace
  }

  package func source(_ identity: String) throws(StoreError) -> ConfigSource {
    try workspace.openAsRecorded(ConfigFile(identity))
  }

  package func program(of identity: String) -> Profile? { (try? source(identity))?.session?.profile }

  /// That of its program, if it is that program's main file.
  package func name(of identity: String) -> String {
    guard identity != OwnSettings.file.realPath else { return "Knobs" }
    guard let profile = program(of: identity) else { return Folders.abbreviatingHome(identity) }
    return profile.file?.realPath == identity ? profile.name : "\(profile.name) (\(identity.fileName))"
  }

  package func diff(of part: Timeline.Part) throws(StoreError) -> String {
    try source(part.source).store.history.diff(of: part.version)
  }

  /// Empty where the values are not known.
  package func differences(in part: Timeline.Part) -> [ChangeSummary.Difference] {
    guard let source = try? source(part.source), case let store = source.store, store.document.size < Self.sizeLimit
    else { return [] }
    let documents = [part.version - 1, part.version].compactMap { number in
      (try? store.history.versions.read(number)).flatMap {
        try? ConfigDocument(bytes: $0.bytes, format: store.document.format)
      }
    }
    return documents.count == 2 ? ChangeSummary(from: documents[0], to: documents[1], in: source).differences : []
  }

  /// Whether a program has only noted something for itself, such as the size of a window.
  package func isOnlyState(_ entry: Timeline.Entry) -> Bool {
    entry.latest.author == nil
      && entry.parts.allSatisfy { part in
        let state = (try? source(part.source))?.session?.descriptions?.state ?? []
        return !part.keys.isEmpty && part.keys.allSatisfy { (try? ConfigPath(parsing: $0))?.isAmong(state) == true }
      }
  }

  /// No program has been asked yet.
  package func uncheckedPlan(takingBack entry: Timeline.Entry) -> Plan {
    var plan = Plan()
    for part in entry.parts {
      do { plan.append(try source(part.source).store.history.plan(takingBack: part.version)) } catch {
        plan.refusals.append(error)
      }
    }
    return plan
  }
}
