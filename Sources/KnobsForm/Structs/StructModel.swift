import KnobsDescription
import KnobsDocument

/// The model of a `Codable` struct. Changes to ``config`` go down to the store as edits, and the store's values come
/// up into it.
@MainActor
package final class StructModel<Config: Codable & Equatable>: AnyStructModel {
  package let config: Observable<Config>

  /// The app's, with the system's files laid over them.
  private var defaults: Config
  private let appDefaults: Config

  private(set) weak var target: (any EditTarget)?
  private(set) var file: StructLoadResult = StructLoadResult()
  private var documentState: DocumentState
  package private(set) var state: ModelState = ModelState()

  private let rows: [AnyRow<Config>]
  private let declaredKeys: DeclaredKeys
  private var pages: [(page: Page<Config>, settings: GroupSettings<Config>)] = []

  /// The config as the store last saw it. What differs from this is a change to be sent.
  private var known: ConfigValue?

  /// Whether the config may differ from what the store's values give, although those have not changed.
  private var isStale: Bool = true

  /// Whether rows may have come or gone, although the file has not changed.
  private var needsForm: Bool = false

  /// False for the length of ``withoutUndo(_:)``.
  private var isUndoable: Bool = true

  package init(defaults: Config, pages: [Page<Config>], format: ConfigFormat, target: any EditTarget) {
    self.defaults = defaults
    self.target = target
    appDefaults = defaults
    config = Observable(defaults)
    documentState = DocumentState(emptyIn: format)
    known = ConfigValue(encoding: defaults)
    rows = pages.flatMap(\.groups).flatMap(\.rows)
    declaredKeys = DeclaredKeys(of: rows, defaults: defaults)
    let scope = StructScope(of: config, defaults: { [weak self] in self?.defaults ?? defaults }, model: self)
    self.pages = pages.map { ($0, GroupSettings($0.groups, in: scope)) }
    // The first hears of every change. The second hears of each edit by a user, also of one that changes nothing; after
    // the first it finds nothing left to send.
    config.subscribe(self) { model, _, _ in model.configDidChange() }
    config.handleUserEdits { [weak self] in
      self?.sendChanges(changeTarget: StructChangeTarget(key: self?.key(ofRow: $0)), in: $1)
    }
  }

  package var formErrors: [FormDeclarationError] {
    let listsOfTables = declaredKeys.templates.filter { traits.isTextual && !$0.value.isScalar }
    return declaredKeys.formErrors + listsOfTables.keys.map { .itemsInTextualFormat($0.parent) }
  }
  var traits: FormatTraits { documentState.document.format.traits }

  // What comes up.

  package func update(to new: DocumentState) {
    let old = documentState
    documentState = new
    if isStale || new.values != old.values { loadConfig() }
    // Rows must not come and go while the user types.
    let hasSettled = !new.isMidEdit && (old.isMidEdit || new.revision != old.revision || needsForm)
    if hasSettled || new.outsideChanges != old.outsideChanges {
      needsForm = false
      state.form = Form { [weak self] in self?.shownPages() ?? [] }
    }
  }

  /// Lays files over the app's defaults, each over those before it, and returns the problems of each.
  package func useAsDefaults(_ files: [ConfigDocument]) -> [[ValueProblem]] {
    defaults = appDefaults
    (isStale, needsForm) = (true, true)
    return files.map { document in
      let loaded = load(document.value, like: document)
      defaults = loaded.config
      // A rule that such a file leaves unmet is for the user's file to meet.
      let problems = loaded.file.problems.filter { loaded.file.values[$0.path] != nil }
      return problems.map { ValueProblem(at: loaded.file.renamed.inFile($0.path), $0.message) }
    }
  }

  package func setting(at key: ConfigPath) -> (any Setting)? {
    if let row = state.form.settings.first(where: { $0.key == key }) { return row }
    guard value(at: key) != nil else { return nil }
    return StructSetting(SettingDescription(title: key.description), in: self) { [key] }
  }

  package func value(at key: ConfigPath) -> ConfigValue? {
    state.valuesInEffect[key] ?? documentState.values[key]
  }

  package var masker: SecretMasker {
    SecretMasker(format: documentState.document.format) { [weak self] in self?.isSecret($0) == true }
  }

  private func isSecret(_ path: ConfigPath) -> Bool {
    // Without the indexes, a secret is also known where the file has a table for a list.
    if declaredKeys.secrets.contains(where: { $0.keys == path.keys }) { return true }
    guard rows.contains(where: \.hasSecrets) else { return false }
    let placed = rows.placed(in: config.value, defaults: defaults, at: .root, from: .file(file.decodingReport))
    return placed.contains { $0.isSecret && $0.keys.contains(path) }
  }

  package func spelling(of path: ConfigPath) -> ConfigPath {
    file.renamed.inFile(path)
  }

  /// The rules of an app's own settings cannot be overruled.
  package func edits(for change: RequestedChange, at key: ConfigPath, in values: ConfigValue, overrulingChecks: Bool)
    throws(Refusal) -> [ConfigEdit]
  {
    let file = values == documentState.values ? file : load(values, like: documentState.document).file
    var edits = file.removals(resetting: [key])
    if case .set(let text, let source, _) = change {
      edits = [.set(key, try setting(at: key)?.value(of: text, from: source) ?? .string(text))]
    }
    if let problem = validationError(to: edits, on: (values, file), intended: nil) { throw .value(problem) }
    return file.renamed.inFile(edits)
  }

  /// The keys of a field, whether or not it has a row.
  package func keys<Value: Codable>(of keyPath: WritableKeyPath<Config, Value>) -> [ConfigPath] {
    let finder = field(at: keyPath)?.keys ?? FieldKeyFinder(of: keyPath, probes: [])
    let keys = finder.keys(in: config.value, defaults: defaults)
    guard field(at: keyPath) == nil else { return keys }
    // Made-up values may miss what the present one has.
    let probes = [config.value[keyPath: keyPath], defaults[keyPath: keyPath]]
    let changed = FieldKeyFinder(of: keyPath, probes: probes).keys(in: config.value, defaults: defaults)
    return (keys + changed).uniqued()
  }

  package func isSet(_ keys: [ConfigPath]) -> Bool {
    keys.contains { file.values[$0] != nil }
  }

  // What goes down.

  /// Hands the store what has changed in the config. Inside a transaction, it has not heard of that yet.
  package func sendChanges() {
    sendChanges(changeTarget: StructChangeTarget(), in: config.graphCause)
  }

  /// Sends what `changes` do to the config as edits that Undo passes over.
  package func withoutUndo<Result, Failure>(_ changes: () throws(Failure) -> Result) throws(Failure) -> Result {
    sendChanges()
    let wasUndoable = isUndoable
    isUndoable = false
    defer {
      sendChanges()
      isUndoable = wasUndoable
    }
    return try changes()
  }

  func sendChanges(changeTarget: StructChangeTarget, in gesture: EditGesture?) {
    do throws(Refusal) {
      let encoded = try encode(config.value)
      let edits = edits(toReach: encoded, changeTarget: changeTarget)
      // The store updates the model before `submit` returns, so all must be noted by then.
      known = encoded.value
      guard !edits.isEmpty else { return }
      if let problem = validationError(to: edits, intended: encoded.value) {
        throw .value(problem)
      }
      isStale = true
      try target?.submit(file.renamed.inFile(edits), in: EditContext(gesture: gesture, isUndoable: isUndoable))
    } catch {
      // The update that follows puts the config back.
      isStale = true
      target?.report(error)
    }
  }

  func refusal(of candidate: EncodedValue, changeTarget: StructChangeTarget) -> Refusal? {
    let edits = edits(toReach: candidate, changeTarget: changeTarget)
    if let problem = validationError(to: edits, intended: candidate.value) {
      return .value(problem)
    }
    return target?.refusal(of: file.renamed.inFile(edits))
  }

  func submit(_ edits: [ConfigEdit]) throws(Refusal) {
    if let problem = validationError(to: edits, intended: nil) { throw .value(problem) }
    try target?.submit(file.renamed.inFile(edits), in: EditContext(isUndoable: isUndoable))
  }

  package func reset(_ keys: [ConfigPath]) throws(Refusal) {
    sendChanges()
    target?.endGestures()
    try submit(file.removals(resetting: keys))
  }

  /// A field that is not coded changes no file, but may be the condition of a row.
  private func configDidChange() {
    let before = known
    sendChanges()
    guard known == before else { return }
    needsForm = true
    target?.renewForm()
  }

  private func edits(toReach new: EncodedValue, changeTarget: StructChangeTarget) -> [ConfigEdit] {
    var changes = StructDiff(to: new, decodingReport: file.decodingReport, decoding: file.decoding)
    changes.touched = changeTarget.key
    changes.origins = changeTarget.origins
    return changes.edits(from: known, in: file.values)
  }

  /// A change is judged by loading the file that it would give. What the format cannot hold is the store's to refuse.
  private func validationError(
    to edits: [ConfigEdit], on base: (values: ConfigValue, file: StructLoadResult)? = nil, intended: ConfigValue?
  ) -> ValueProblem? {
    let (values, file) = base ?? (documentState.values, file)
    guard !edits.isEmpty, let edited = try? values.applying(file.renamed.inFile(edits)) else { return nil }
    return file.validationError(to: load(edited, like: documentState.document).file, after: edits, intended: intended)
  }

  private func encode(_ config: Config) throws(Refusal) -> EncodedValue {
    do {
      return try EncodedValue(config)
    } catch {
      throw .value(ValueProblem(at: .root, InputError.notEncodable("\(error)")))
    }
  }

  private func load(_ values: ConfigValue, like document: ConfigDocument) -> (config: Config, file: StructLoadResult) {
    StructLoader.load(values, like: document, over: defaults, rows: rows, declaredKeys: declaredKeys)
  }

  private func loadConfig() {
    let loaded = load(documentState.values, like: documentState.document)
    file = loaded.file
    // Decoding would reset the fields that are not coded, so a config that is already right is left alone.
    if file.result != ConfigValue(encoding: config.value) {
      config <~ loaded.config
    }
    known = ConfigValue(encoding: config.value)
    isStale = false
    state.problems = file.problems
    state.valuesInEffect = known ?? .emptyTable
  }

  private func shownPages() -> [Form.Page] {
    let shown = pages.filter { $0.page.showing.allSatisfy { $0(config.value) } }
    return shown.map { page, settings in
      Form.Page(title: page.title, icon: page.icon, owner: nil) { _ in settings.groups() }
    }
  }

  private func field(at keyPath: AnyKeyPath) -> Field<Config>? {
    rows.firstNonNil { $0.field?.keyPath == keyPath ? $0.field : nil }
  }

  private func key(ofRow keyPath: AnyKeyPath) -> ConfigPath? {
    let keys = field(at: keyPath)?.keys.keys(in: config.value, defaults: defaults)
    return keys?.count == 1 ? keys?.first : nil
  }
}
