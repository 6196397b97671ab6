import KnobsDescription
import KnobsDocument

/// The model of a `Codable` struct. Changes to ``config`` go down to the store as edits, and the store's values come
/// up into it.
@MainActor
package final class StructModel<Config: Codable & Equatable>: AnyStructModel {
  package let config: Observable<Config>

  private(set) weak var target: (any EditTarget)?
  private(set) var file: StructLoadResult = StructLoadResult()
  package private(set) var state: ModelState = ModelState()
  package private(set) var layout: StructLayout?

  private var reader: StructReader<Config>
  private var documentState: DocumentState
  private var pages: [(page: Page<Config>, settings: GroupSettings<Config>)] = []

  /// The config as the store last saw it. What differs from this is a change to be sent.
  private var known: EncodedValue
  /// The writes to single items that are part of that change.
  private var itemEdits: [(old: ConfigValue, new: ConfigValue)] = []

  /// Whether the config may differ from what the store's values give, although those have not changed.
  private var isStale: Bool = true

  /// Whether rows may have come or gone, although the file has not changed.
  private var needsForm: Bool = false

  /// False for the length of ``withoutUndo(_:)``.
  private var isUndoable: Bool = true

  package init(defaults: Config, pages: [Page<Config>], format: ConfigFormat, target: any EditTarget) {
    self.target = target
    config = Observable(defaults)
    documentState = DocumentState(emptyIn: format)
    known = EncodedValue(tree: nil)
    reader = StructReader(defaults: defaults, rows: pages.flatMap(\.groups).flatMap(\.rows))
    let scope = StructScope(of: config, defaults: { [weak self] in self?.reader.defaults ?? defaults }, model: self)
    self.pages = pages.map { ($0, GroupSettings($0.groups, in: scope)) }
    // The first hears of every change. The second hears of each edit by a user, also of one that changes nothing; after
    // the first it finds nothing left to send.
    config.subscribe(self) { model, _, _ in model.configDidChange() }
    config.handleUserEdits { [weak self] keyPath, gesture in
      guard let self else { return }
      let keys = reader.keys(ofRow: keyPath, in: config.value)
      sendChanges(intent: ChangeIntent(key: keys?.count == 1 ? keys?.first : nil), in: gesture)
    }
    config.handleElementEdits { [weak self] old, new in
      guard let old = ConfigValue(encodingIfPossible: old), let new = ConfigValue(encodingIfPossible: new), old != new
      else { return }
      self?.itemEdits.append((old, new))
    }
  }

  package var declaration: StructDeclaration<Config> { StructDeclaration(reader: reader, traits: traits) }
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
    (isStale, needsForm) = (true, true)
    return reader.useAsDefaults(files)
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

  package func holdsDeclaredSecret(_ values: ConfigValue) -> Bool {
    let declared = reader.declaredKeys
    return !declared.secrets.isEmpty && values.paths(ofTextsWhere: { !$0.isEmpty }).contains(where: declared.isSecret)
  }

  package func spelling(of path: ConfigPath) -> ConfigPath {
    file.renamed.inFile(path)
  }

  package func accepts(merged: ConfigValue, like original: ConfigValue) -> Bool {
    !load(merged).hasProblem(beyond: file, load(original))
  }

  /// The keys of a field, whether or not it has a row.
  package func keys<Value: Codable>(of keyPath: WritableKeyPath<Config, Value>) -> [ConfigPath] {
    reader.keys(of: keyPath, in: config.value)
  }

  package var migratedValues: [ValueProblem] { reader.migratedValues(in: file, of: documentState.document) }

  package func isSet(_ keys: [ConfigPath]) -> Bool { keys.contains(where: file.isSet) }

  // What goes down.

  /// The rules of an app's own settings cannot be overruled.
  package func edits(for change: RequestedChange, at key: ConfigPath, in values: ConfigValue, overrulingChecks: Bool)
    throws(Refusal) -> [ConfigEdit]
  {
    let file = values == documentState.values ? file : load(values)
    let writer = reader.writer(
      for: file, as: EncodedValue(tree: file.result), values: values, like: documentState.document)
    let write: StructWrite
    if case .set(let text, let source, _) = change {
      write = try writer.write([.set(key, try setting(at: key)?.value(of: text, from: source) ?? .string(text))])
    } else {
      write = try writer.reset([key])
    }
    return write.upgrade + write.edits
  }

  /// Hands the store what has changed in the config. Inside a transaction, it has not heard of that yet.
  package func sendChanges() {
    sendChanges(intent: ChangeIntent(), in: config.graphCause)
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

  func sendChanges(intent: ChangeIntent, in gesture: EditGesture?) {
    var intent = intent
    (intent.itemEdits, itemEdits, intent.isByUser) = (itemEdits, [], gesture != nil)
    do throws(Refusal) {
      let encoded = try encode(config.value)
      let write = try writer.write(encoded, intent: intent)
      // The store updates the model before `submit` returns, so all must be noted by then.
      known = encoded
      guard !write.edits.isEmpty else { return }
      isStale = true
      try submit(write, in: gesture)
    } catch {
      // The update that follows puts the config back.
      isStale = true
      target?.report(error)
    }
  }

  func refusal(of candidate: EncodedValue, intent: ChangeIntent) -> Refusal? {
    do {
      let write = try writer.write(candidate, intent: intent)
      return target?.refusal(of: write.upgrade + write.edits)
    } catch {
      return error
    }
  }

  func submit(_ edits: [ConfigEdit]) throws(Refusal) {
    try submit(writer.write(edits), in: nil)
  }

  package func reset(_ keys: [ConfigPath]) throws(Refusal) {
    sendChanges()
    target?.endGestures()
    try submit(writer.reset(keys), in: nil)
  }

  /// Writes the ids that items have been given, so that they outlast an edit of those items by hand.
  package func saveGivenIDs() {
    guard !file.idEdits.isEmpty else { return }
    try? target?.apply(file.renamed.inFile(file.idEdits), in: EditContext(isUndoable: false))
  }

  private var writer: StructWriter {
    reader.writer(for: file, as: known, values: documentState.values, like: documentState.document)
  }

  private func submit(_ write: StructWrite, in gesture: EditGesture?) throws(Refusal) {
    try target?.submit(write.edits, in: EditContext(gesture: gesture, isUndoable: isUndoable, upgrade: write.upgrade))
  }

  /// A field that is not coded changes no file, but may be the condition of a row.
  private func configDidChange() {
    let before = known.value
    sendChanges()
    guard known.value == before else { return }
    needsForm = true
    target?.renewForm()
  }

  private func isSecret(_ path: ConfigPath) -> Bool {
    if reader.declaredKeys.isSecret(path) { return true }
    guard reader.rows.contains(where: \.hasSecrets) else { return false }
    let placed = reader.rows.placed(
      in: config.value, defaults: reader.defaults, at: .root, from: .file(file.decodingReport))
    return placed.contains { $0.isSecret && $0.keys.contains(path) }
  }

  private func encode(_ config: Config) throws(Refusal) -> EncodedValue {
    do {
      return try EncodedValue(config)
    } catch {
      throw .value(ValueProblem(at: .root, InputError.notEncodable("\(error)")))
    }
  }

  private func load(_ values: ConfigValue) -> StructLoadResult {
    reader.load(values, like: documentState.document).file
  }

  private func loadConfig() {
    let loaded = reader.load(documentState.values, like: documentState.document)
    file = loaded.file
    known = (try? EncodedValue(config.value)) ?? EncodedValue(tree: nil)
    if file.result != known.value {
      config <~ UncodedFields(of: config.value, encoded: known.value)?.carried(into: loaded.config) ?? loaded.config
      known = (try? EncodedValue(config.value)) ?? known
    }
    isStale = false
    state.problems = file.problems
    state.valuesInEffect = known.value ?? .emptyTable
    layout = StructLayout(of: known, report: file.decodingReport, defaults: file.decoding.defaults, adding: layout)
  }

  private func shownPages() -> [Form.Page] {
    let shown = pages.filter { $0.page.showing.allSatisfy { $0(config.value) } }
    return shown.map { page, settings in
      Form.Page(title: page.title, icon: page.icon, owner: nil) { _ in settings.groups() }
    }
  }
}
