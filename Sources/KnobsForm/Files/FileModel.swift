import KnobsDescription
import KnobsDocument

/// The model of another program's file. Its form is a function of the file's values and of what the sources say.
@MainActor
package final class FileModel: FormModel {
  package let masker: SecretMasker
  package private(set) var state: ModelState = ModelState()
  /// Whether a schema's long lists of keys begin with those that are set, as a manual's do.
  package var putsSetFirst: Bool = false

  /// Patterns for the keys at the top that get no rows, as a window shows them in a way of its own.
  package var hiddenKeys: [String] = [] {
    didSet { if hiddenKeys != oldValue, settled != nil { renewForm() } }
  }

  private(set) weak var target: (any EditTarget)?
  private(set) var documentState: DocumentState
  private(set) var context: DescriptionContext
  private(set) lazy var tree: FileSettingTree = FileSettingTree(of: self)
  /// What the file had when it was last read.
  private(set) var valuesAsRead: ConfigValue = .emptyTable
  /// Each setting follows this, to bring its control's value up to date.
  let updateCount: Observable<Int> = Observable(0)

  /// The last state that was worked out in full, and the revision of the document that it was for.
  private var settled: (state: ModelState, revision: Int)?
  private var otherFileChanges: Int = 0
  /// The values that the user has chosen to have although the schema refuses them.
  private var overruledValues: ConfigValue?

  /// `sources` are in the order of their priority.
  package init(
    format: ConfigFormat, sources: [any DescriptionSource], masksSecrets: Bool, target: any EditTarget,
    precedence: (any Precedence)? = nil
  ) {
    let sources = DescriptionSources(sources)
    masker = SecretMasker(format: format, isSecret: masksSecrets ? { sources.isSecret($0) } : nil)
    self.target = target
    documentState = DocumentState(emptyIn: format)
    context = DescriptionContext(
      sources: sources, file: DescribedFile(documentState.document, masker: masker), values: .emptyTable,
      precedence: precedence)
  }

  /// Counts the versions of the program's files that did not come from the rows.
  var outsideChanges: Int { documentState.outsideChanges + otherFileChanges }

  /// Describes all again, since the precedence has other answers although this file is the same.
  package func precedenceDidChange(isFromOutside: Bool) {
    if isFromOutside { otherFileChanges += 1 }
    if settled != nil { renewForm() }
  }

  package func update(to new: DocumentState) {
    let old = documentState
    let isFromOutside = new.outsideChanges != old.outsideChanges
    let isNewText = new.revision != old.revision
    documentState = new
    if isNewText { masker.follow(new.document) }
    context = DescriptionContext(
      sources: sources, file: isNewText ? DescribedFile(new.document, masker: masker) : context.file,
      values: new.values,
      precedence: context.precedence, typedKey: new.typedKey)
    if isFromOutside || old.revision < 0 { valuesAsRead = new.values }
    if isFromOutside { tree.removeItems(movedSince: old.values) }
    updateCount.value += 1
    switch settled {
    case let settled? where new.isMidEdit && !isFromOutside: state = stateWhileTyping(after: settled.state)
    case let settled? where settled.revision == new.revision: state = settled.state
    default: settle()
    }
  }

  package func setting(at key: ConfigPath) -> (any Setting)? { tree.setting(at: key) }

  package func value(at key: ConfigPath) -> ConfigValue? {
    if let value = documentState.values[key] { return value }
    guard sources.isEnforced else { return nil }
    let described = DescribedValue.at(key, of: context)
    if described.provenance == .item { return described.currentValue }
    return described.description.fallback?.authority == .enforced ? described.defaultValue : nil
  }

  package func edits(for change: RequestedChange, at key: ConfigPath, in values: ConfigValue, overrulingChecks: Bool)
    throws(Refusal) -> [ConfigEdit]
  {
    let context = DescriptionContext(
      sources: sources, file: context.file, values: values, precedence: context.precedence)
    var input = ValueEditBuilder(target: .at(key, of: context))
    let edit: ConfigEdit
    switch change {
    case .unset:
      guard input.target.isRemovable else { return [] }
      edit = .remove(key)
    // A key that may be repeated is no list until it is.
    case .set(let text, .argument, _)
    where key.lastIndex == 1 && values[key.parent]?.isScalar == true && !context.traits.canHoldEmptyList:
      input = ValueEditBuilder(target: .at(key.parent, of: context))
      edit = .set(key.parent, .list([values[key.parent] ?? .null, .string(text)]))
    case .set(let text, let source, let expansion):
      input.expansion = expansion
      edit = .set(key, try input.value(of: text, from: source))
    }
    let edits = input.edits(for: edit)
    if !overrulingChecks, let refusal = input.objection(to: edits) { throw refusal }
    return edits
  }

  package func warnings(about keys: [ConfigPath], editedIn document: ConfigDocument) -> [ValueWarning?] {
    let masker = masker.following(document)
    let context = DescriptionContext(
      sources: sources, file: DescribedFile(document, masker: masker), values: document.value)
    return keys.map { key in
      FileSettingStatus(value: .at(key, of: context)).warning(
        isEdited: true, isSecret: masker.hides(context.values[key], at: key))
    }
  }

  package var warnings: [ValueProblem] {
    let unknown = documentState.values.keyPaths(under: .root).compactMap { key in
      sources.warning(about: key).map { ValueProblem(at: key, $0) }
    }
    return sources.validate(documentState.values, traits: context.traits).warnings + unknown
  }

  package func warning(about key: ConfigPath) -> ValueWarning? { sources.warning(about: key) }

  package func holdsSecret(_ bytes: [UInt8]) -> Bool {
    SecretMasker(format: documentState.document.format) { [sources] in sources.isSecret($0) }.findsSecret(in: bytes)
  }

  package func unfinished(in values: ConfigValue, since saved: ConfigValue) -> ValueProblem? {
    let isKnownToBeComplete = values == documentState.values && !state.problems.contains { $0.kind == .missing }
    return isKnownToBeComplete || documentState.values == overruledValues
      ? nil : context.validator.missing(in: values, since: saved)
  }

  func submit(_ edits: [ConfigEdit], in context: EditContext) throws(Refusal) {
    try target?.submit(edits, in: context)
    if context.overrulesChecks { overruledValues = documentState.values }
  }

  /// Has a new form made, after the user has picked or added something that is not in the file.
  func renewForm() {
    settled = nil
    target?.renewForm()
  }

  private var sources: DescriptionSources { context.sources }

  private func settle() {
    tree.refresh()
    state.form = Form { [weak self] in self?.pages() ?? [] }
    state.problems = context.validator.problems(in: documentState.values)
    state.problems += documentState.document.nonUTF8Paths.map { ValueProblem(at: $0, ParseError.valueIsNotUTF8) }
    state.valuesInEffect = documentState.values
    settled = (state, documentState.revision)
  }

  /// Between keystrokes only the value in hand can have changed, and it was validated before it was taken.
  private func stateWhileTyping(after last: ModelState) -> ModelState {
    var state = last
    state.valuesInEffect = documentState.values
    state.problems.removeAll { !$0.path.isRoot && documentState.values[$0.path] != last.valuesInEffect[$0.path] }
    return state
  }

  private func pages() -> [Form.Page] {
    guard documentState.document.format.foreignReason == nil else { return [] }
    let commands = documentState.document.otherCommands
    guard !commands.isEmpty else { return PageBuilder.of(tree.root) }
    let others = Form.Page(title: GeneratedTitle.otherCommands, owner: nil) { [masker] _ in
      let rows = commands.map { ValuelessSetting(showing: masker.masking(prose: $0)) }
      return [Form.Group(title: GeneratedTitle.keptAsTheyAre, settings: rows)]
    }
    return PageBuilder.of(tree.root) + [others]
  }
}

extension ConfigValue {
  /// The paths of the keys that hold values, in repeated sections too.
  fileprivate func keyPaths(under path: ConfigPath) -> [ConfigPath] {
    if let table { return table.flatMap { $0.value.keyPaths(under: path.appending(.key($0.key))) } }
    guard let list, list.first?.table != nil else { return [path] }
    return list.enumerated().flatMap { $0.element.keyPaths(under: path.appending(.index($0.offset))) }
  }
}
