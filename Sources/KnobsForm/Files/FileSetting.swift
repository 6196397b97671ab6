import KnobsDescription
import KnobsDocument

/// The row of one key or item in another program's file, set or not.
///
/// Its variant and its control are fixed. It stays the same object, and so keeps its widgets, for as long as they suit.
/// ``FileSettingTree`` decides that.
final class FileSetting: Setting {
  let control: Control
  /// Nil once the setting is cut off from the file.
  weak var model: FileModel?
  private(set) weak var parent: FileSetting?
  var treeState: FileSettingTree.NodeState
  private(set) lazy var value: Observable<ConfigValue?> = makeValue()

  private var lastDescribed: DescribedValue
  private lazy var fixedTitle: String = masker.masking(name: status.title)
  private var knownSearchText: SearchText?
  private var knownSecrecy: (text: ConfigValue?, hasSecret: Bool)?

  init(_ described: DescribedValue, at place: KeyContext, in parent: FileSetting?, of model: FileModel) {
    lastDescribed = described
    control = Control(for: described, holding: place.value)
    treeState = FileSettingTree.NodeState(place: place, outsideChanges: model.outsideChanges)
    self.parent = parent
    self.model = model
  }

  /// Its description and its variant, with the model's present values.
  var described: DescribedValue {
    if let model, model.context !== lastDescribed.context { describe(as: description, of: model.context) }
    return lastDescribed
  }

  /// Takes what the sources say of it now.
  func update(_ description: SettingDescription, of context: DescriptionContext) {
    describe(as: description, of: context)
    knownSearchText = nil
  }

  var path: ConfigPath { lastDescribed.path }
  var keys: [ConfigPath] { [path] }
  var description: SettingDescription { lastDescribed.description }
  var variant: Variant? { lastDescribed.variant }
  var provenance: SettingProvenance { lastDescribed.provenance }
  var currentValue: ConfigValue? { described.currentValue }
  var defaultValue: ConfigValue? { described.defaultValue }
  var origin: ValueOrigin { status.origin }
  var availableActions: Set<AvailableAction> { status.availableActions }
  var position: ItemPosition? { status.position }
  var hasPosition: Bool { provenance == .item || position != nil }
  var takesSections: Bool { status.takesSections }
  var alternatives: [Variant] { status.alternatives }
  var isEnabled: Derived<Bool>? { status.isLocked ? Observable(false) : nil }
  var isInherited: Bool { described.inForce?.isInherited == true }
  var listsItsRows: Bool {
    isSet || isInherited || (variant?.authority == .advisory && variant?.kind == .table)
  }

  var lineNotes: [LineNote] {
    (described.inForce?.notes ?? []).map { $0.masked(by: masker, at: path) }
  }

  /// An item that is a table goes by what it holds just now.
  var title: String {
    guard provenance == .item, let table = described.held?.table else { return fixedTitle }
    return ListItemTitle.of(table) { masker.hides(table[$0], at: path.appending(.key($0))) } ?? fixedTitle
  }

  var isSecret: Bool {
    if case .password = control { return true }
    if case .longText = control { return hasSecretInLongText }
    let kind = lastDescribed.kind
    if kind == .raw, let held = described.shown, masker.masking(held, at: path) != held { return true }
    return [.raw, .list].contains(kind) && masker.hidesAll(at: path)
  }

  var problem: SettingProblem? {
    let problems = model?.state.problems ?? []
    guard
      let cause = problems.first(where: { $0.path == path }) ?? problems.first(where: { $0.path.starts(with: path) })
    else { return nil }
    let found = described.context.values[cause.path].flatMap { $0.isScalar ? $0 : nil }
    return SettingProblem(cause, of: self, found: found, masker: masker)
  }

  var warning: ValueWarning? {
    status.warning(isEdited: treeState.wasEdited && model?.documentState.isMidEdit == false, isSecret: isSecret)
  }

  var facts: [SettingFact] {
    let facts = status.facts(defaultLabel: defaultLabel)
    if case .slider = control { return facts }
    guard description.showsLimits else { return facts }
    return facts + SettingFact.limits(of: lastDescribed.variant)
  }

  var page: Form.Page? {
    guard lastDescribed.kind.isContainer else { return nil }
    let page = Form.Page(title: title, owner: self) { PageLayout.groups(of: self, rowLimit: $0) }
    page.hasSetValues = isSet && described.held?.isEmptyContainer == false
    return page
  }

  var completions: [String] {
    guard let table = described.table else { return [] }
    return (table.completions + table.named).filter { described.members?[.key($0)] == nil }
  }

  var searchText: SearchText {
    let text = knownSearchText ?? SearchText(of: self)
    knownSearchText = text
    return text
  }

  func refusal(of value: ConfigValue) -> Refusal? {
    let builder = ValueEditBuilder(target: described)
    let edits = builder.edits(storing: value)
    return builder.objection(to: edits) ?? model?.target?.refusal(of: edits)
  }

  func value(of text: String, from source: InputOrigin) throws(Refusal) -> ConfigValue {
    try ValueEditBuilder(target: described).value(of: text, from: source)
  }

  func perform(_ action: SettingAction) throws(Refusal) -> ConfigPath? {
    guard let model else { return nil }
    model.target?.endGestures()
    return try SettingActionHandler(model: model).perform(action, on: self)
  }

  private var masker: SecretMasker { lastDescribed.context.file.masker }

  private var status: FileSettingStatus {
    let isAdded = path.steps.last.map { parent?.treeState.pending.contains($0) == true } ?? false
    return FileSettingStatus(value: described, isPending: isAdded && described.held == nil)
  }

  /// Looking through a megabyte takes a moment, and a row asks many times.
  private var hasSecretInLongText: Bool {
    let text = described.shown
    if let knownSecrecy, knownSecrecy.text == text { return knownSecrecy.hasSecret }
    let hasSecret = masker.hides(text, at: path)
    knownSecrecy = (text, hasSecret)
    return hasSecret
  }

  private func describe(as description: SettingDescription, of context: DescriptionContext) {
    lastDescribed = DescribedValue(
      at: path, description, as: variant, in: parent?.described ?? lastDescribed.parent?.moved(to: context), of: context
    )
  }

  private func makeValue() -> Observable<ConfigValue?> {
    let value = Observable(currentValue)
    // Each edit is stored, also one that leaves the value as it was, because it sets the key.
    value.handleUserEdits { [weak self, weak value] _, gesture in
      guard let self, let value else { return }
      if let new = value.value, let model {
        SettingActionHandler(model: model, context: EditContext(gesture: gesture)).submit(entered: new, in: self)
      }
      value <~ currentValue
    }
    model?.updateCount.subscribe(value) { [weak self] value, _, _ in value <~ self?.currentValue }
    return value
  }
}
