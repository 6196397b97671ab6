import KnobsDocument
import KnobsGLib
import KnobsPrograms
import KnobsStore

/// Opens the sources of a timeline, to tell what its changes were and to take them back.
@MainActor
package struct HistorySources {
  /// One key before and after a change, with secrets hidden. Nil is no value.
  package struct Difference {
    /// What the program's Common page calls it, or else its key.
    package let name: String
    package let old: ConfigValue?
    package let new: ConfigValue?
    /// Where the key is one of the Desktop page. The values are then that page's choices.
    package var aspect: DesktopAspect?
  }

  /// Parsing two larger versions for each row would hold up a window.
  private static let sizeLimit: Int = 1 << 18

  package let workspace: Workspace

  package init(in workspace: Workspace) {
    self.workspace = workspace
  }

  package func source(_ identity: String) throws(StoreError) -> ConfigSource {
    try workspace.open(ConfigFile(identity))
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
  package func differences(in part: Timeline.Part) -> [Difference] {
    guard let source = try? source(part.source), case let store = source.store, store.document.size < Self.sizeLimit
    else { return [] }
    let documents = [part.version - 1, part.version].compactMap { number in
      (try? store.history.versions.read(number)).flatMap {
        try? ConfigDocument(bytes: $0.bytes, format: store.document.format)
      }
    }
    guard documents.count == 2 else { return [] }
    let masker = store.messages.masker.comparing(documents[0], documents[1])
    let (maskers, values) = (documents.map(masker.following), documents.map(\.value))
    let titles = titles(in: source)
    return ConfigValue.changedKeys(from: values[0], to: values[1]).map { key in
      let shown = zip(maskers, values).map { masker, all in all[key].map { masker.masking($0, at: key) } }
      if let (aspect, known) = source.session?.profile?.desktop?.aspect(at: key) {
        let choices = shown.map { $0.flatMap { known.choice(of: $0, for: aspect) }.map(ConfigValue.string) }
        return Difference(name: key.description, old: choices[0], new: choices[1], aspect: aspect)
      }
      return Difference(name: titles[key] ?? masker.masking(name: key.description), old: shown[0], new: shown[1])
    }
  }

  /// Whether a program has only noted something for itself, such as the size of a window.
  package func isOnlyState(_ entry: Timeline.Entry) -> Bool {
    entry.latest.author == nil
      && entry.parts.allSatisfy { part in
        let state = (try? source(part.source))?.session?.descriptions?.state ?? []
        return !part.keys.isEmpty && part.keys.allSatisfy { (try? ConfigPath(parsing: $0))?.isAmong(state) == true }
      }
  }

  private func titles(in source: ConfigSource) -> [ConfigPath: String] {
    let rows = source.session?.descriptions?.commonGroups.flatMap(\.rows).filter { $0.row.standsForWholeKey } ?? []
    let pairs = rows.flatMap { title, row in row.keys.compactMap { try? source.resolve($0) }.map { ($0, title) } }
    return Dictionary(pairs) { first, _ in first }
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
