import KnobsDescription
import KnobsDocument

/// The model of another program's file. Its form is a function of the file's values and of what the sources say.
@MainActor
package final class FileModel: FormModel {
  package let masker: Masker

  /// Whether a schema's long lists of keys begin with those that are set, as a manual's do.
  package var putsSetFirst: Bool = false
  /// Which line of another file counts for a key.
  package var rivals: (ConfigPath) -> Rival? = { _ in nil } {
    didSet { if settled != nil { renewForm() } }
  }
  let sources: DescriptionSources
  private(set) weak var target: (any EditTarget)?
  private(set) var contents: Contents
  private(set) var file: DescribedFile
  private(set) var problems: [ValueProblem] = []

  /// What the file had when it was last read. Rows are ordered by this, so that none moves while it is edited.
  private(set) var valuesAsRead: ConfigValue = .emptyTable
  private(set) var isOverruling: Bool = false
  private var overruledValues: ConfigValue?
  /// Counts the readings. Each setting follows it, to bring its control's value up to date.
  let readingCount: Observable<Int> = Observable(0)

  /// The last reading that was worked out in full, and the revision that it was for.
  private var settled: (reading: Reading, revision: Int)?
  private var knownRoot: PlaceSetting?

  /// `sources` are in the order of their weight.
  package init(format: ConfigFormat, sources: [any DescriptionSource], masksSecrets: Bool, target: any EditTarget) {
    let combined = DescriptionSources(sources)
    self.sources = combined
    masker = Masker(format: format, isSecret: masksSecrets ? { combined.isSecret($0) } : nil)
    self.target = target
    contents = Contents(emptyIn: format)
    file = DescribedFile(contents.document, masker: masker)
  }

  var traits: FormatTraits { file.traits }

  package func reading(of new: Contents) -> Reading {
    let old = contents
    let isFromOutside = new.outsideChanges != old.outsideChanges
    contents = new
    if isFromOutside || old.revision < 0 { valuesAsRead = new.values }
    if new.revision != old.revision {
      masker.follow(new.document)
      file = DescribedFile(new.document, masker: masker)
    }
    if isFromOutside { knownRoot?.discardItems(movedSince: old.values) }
    readingCount.value += 1
    let reading =
      switch settled {
      case let settled? where new.isMidEdit && !isFromOutside: whileTyping(after: settled.reading)
      case let settled? where settled.revision == new.revision: settled.reading
      default: workOutReading()
      }
    problems = reading.problems
    return reading
  }

  package func setting(at key: ConfigPath) -> (any Setting)? { place(at: key) }

  package func value(at key: ConfigPath) -> ConfigValue? {
    if let value = contents.values[key] { return value }
    guard sources.isBinding, let setting = place(at: key) else { return nil }
    if setting.role == .item { return setting.currentValue }
    return setting.description.fallback?.authority == .binding ? setting.defaultValue : nil
  }

  package var doubts: [ValueProblem] {
    let unknown = contents.values.leafPaths().compactMap { path -> ValueProblem? in
      guard contents.values[path]?.table == nil else { return nil }
      return sources.caution(about: path).map { ValueProblem(at: path, $0) }
    }
    return sources.findings(in: contents.values, traits: traits).doubts + unknown
  }

  package func caution(about key: ConfigPath) -> Caution? { sources.caution(about: key) }

  package func holdsSecret(_ bytes: [UInt8]) -> Bool {
    Masker(format: contents.document.format) { [sources] in sources.isSecret($0) }.findsSecret(in: bytes)
  }

  package func unfinished(in values: ConfigValue, since saved: ConfigValue) -> ValueProblem? {
    guard problems.contains(where: { $0.kind == .missing }) else { return nil }
    guard contents.values != overruledValues else { return nil }
    return rules.missing(in: values, since: saved)
  }

  var rules: Rules { Rules(sources: sources, traits: traits) }

  var root: PlaceSetting {
    let root = PlaceSetting.at(Place(rootOf: contents.values), reusing: knownRoot, in: self, parent: nil)
    knownRoot = root
    return root
  }

  /// Does something without asking the schema.
  func overruling<Result>(_ action: () throws(Refusal) -> Result) throws(Refusal) -> Result {
    isOverruling = true
    defer { isOverruling = false }
    let result = try action()
    overruledValues = contents.values
    return result
  }

  func replaceRoot(by setting: PlaceSetting) {
    knownRoot = setting
  }

  /// Has a new form made, after the user has picked or added something that is not in the file.
  func renewForm() {
    settled = nil
    target?.renewForm()
  }

  private func place(at key: ConfigPath) -> PlaceSetting? {
    key.steps.reduce(root) { parent, step in parent?.holding(step).child(step) }
  }

  private func pages() -> [Form.Page] {
    guard contents.document.format.foreignSign == nil else { return [] }
    let commands = contents.document.otherCommands
    guard !commands.isEmpty else { return TopPages.of(root) }
    let others = Form.Page(title: FormTitle.otherCommands, owner: nil) { [masker] _ in
      let rows = commands.map { PlainSetting(showing: masker.masking(prose: $0)) }
      return [Form.Group(title: FormTitle.keptAsTheyAre, settings: rows)]
    }
    return TopPages.of(root) + [others]
  }

  private func workOutReading() -> Reading {
    if knownRoot != nil { root.refreshChildren() }
    var reading = Reading()
    reading.form = Form { [weak self] in self?.pages() ?? [] }
    reading.problems = rules.problems(in: contents.values)
    reading.valuesInEffect = contents.values
    settled = (reading, contents.revision)
    return reading
  }

  /// Between keystrokes only the value in hand can have changed, and it was checked before it was taken.
  private func whileTyping(after last: Reading) -> Reading {
    var reading = last
    reading.valuesInEffect = contents.values
    reading.problems.removeAll { problem in
      let isEdited = contents.values[problem.path] != last.valuesInEffect[problem.path]
      return isEdited && !problem.path.isRoot
    }
    return reading
  }

}
