import KnobsDescription
import KnobsDocument

/// One place in another program's file, set or not: a row, or a table or list of rows.
///
/// Its variant and its control are fixed. It stays the same object, and so keeps its row in the window, for as long as
/// they suit; then its parent makes a new one.
final class PlaceSetting: Setting {
  let path: ConfigPath
  let ownVariant: Variant
  let control: Control
  private(set) var description: Description

  /// Nil once the setting is cut off from the file.
  private(set) weak var model: FileModel?
  private(set) weak var parent: PlaceSetting?

  /// The keys or the item that the user has added here, but not given a value yet.
  var pending: [ConfigPath.Step] = []

  /// The value that stood here when the user picked this variant for it.
  var valueWhenPicked: ConfigValue?

  var wasEdited: Bool = false

  private var children: [ConfigPath.Step: PlaceSetting] = [:]

  /// What `description` was worked out for. Without the count, the variant is the user's and has yet to be checked.
  private var basis: (place: Place, outsideChanges: Int?)
  private var knownSearchText: SearchText?
  private var knownSecrecy: (text: ConfigValue?, hasSecret: Bool)?
  private var knownTable: (description: TableDescription, reading: Int)?

  private init(
    _ place: Place, _ description: Description, as variant: Variant, in model: FileModel, parent: PlaceSetting?
  ) {
    self.model = model
    self.parent = parent
    self.description = description
    path = place.path
    ownVariant = variant
    basis = (place, model.contents.outsideChanges)
    if let guarded = Self.guardedControl(for: place, description, as: variant, in: model) {
      control = guarded
    } else {
      let example = place.value ?? description.defaultValue
      let typed = example.map { model.file.reading(of: $0, at: place.path, as: variant) }
      control = Control(for: variant, in: description, example: typed)
    }
  }

  /// The control for a value that is not to be shown as others of its kind are.
  private static func guardedControl(
    for place: Place, _ description: Description, as variant: Variant, in model: FileModel
  ) -> Control? {
    guard variant.kind == .text || variant.kind.isNumber else { return nil }
    let value = place.value ?? description.defaultValue
    if Control.isTooLong(value) { return .longText }
    return model.masker.hides(value, at: place.path) ? .password : nil
  }

  /// The setting for a place: `old` if that still suits, and else a new one.
  static func at(_ place: Place, reusing old: PlaceSetting?, in model: FileModel, parent: PlaceSetting?) -> PlaceSetting
  {
    let outsideChanges = model.contents.outsideChanges
    if let old, old.basis.outsideChanges == outsideChanges, old.basis.place.isLike(place) { return old }
    var description = model.sources.description(of: place, in: model.file)
    if place.isItem { description.fallback = nil }
    guard let old, old.suits(place, description), old.mayShow(place, description, in: model) else {
      let variant = description.likeliest ?? Variant(.raw, authority: .advice)
      let new = PlaceSetting(place, description, as: variant, in: model, parent: parent)
      new.wasEdited = old?.wasEdited == true && old?.basis.outsideChanges == outsideChanges
      return new
    }
    old.description = description
    old.basis = (place, outsideChanges)
    old.knownSearchText = nil
    old.knownTable = nil
    old.pending.removeAll { !old.isVacant($0) }
    return old
  }

  /// Whether a key is still absent, or an index is still the one after the last item.
  private func isVacant(_ step: ConfigPath.Step) -> Bool {
    guard let index = step.index else { return members?[step] == nil }
    return index == members?.list?.count ?? 0
  }

  /// What the user has typed into a row may stay in sight. What another program has put there is judged anew.
  private func mayShow(_ place: Place, _ new: Description, in model: FileModel) -> Bool {
    if case .longText = control { return Control.isTooLong(place.value) }
    guard basis.outsideChanges != model.contents.outsideChanges else { return true }
    return switch (Self.guardedControl(for: place, new, as: ownVariant, in: model), control) {
    case (nil, _), (.password, .password): true
    default: false
    }
  }

  private func suits(_ place: Place, _ new: Description) -> Bool {
    if new.likeliest == ownVariant { return true }
    let isStillAllowed = new.isBinding ? new.variants.contains(ownVariant) : !ownVariant.isBinding
    guard isStillAllowed, let value = place.value else { return isStillAllowed }
    return value == valueWhenPicked || ownVariant.fits(read(value))
  }

  var kind: ValueKind { ownVariant.kind }

  /// What the file has here, or what the default of an unset list around it has.
  var held: ConfigValue? {
    guard let step = path.steps.last else { return model?.contents.values }
    return parent?.members?[step]
  }

  /// The table or the list that its children are read from.
  var members: ConfigValue? {
    guard kind == .list else { return held }
    return held?.nonNull.map(read) ?? storableDefault
  }

  var asContainer: Place.Container {
    Place.Container(path: path, variant: ownVariant, value: members, fallback: description.fallback)
  }

  var table: TableDescription? {
    guard kind == .table, let model else { return nil }
    let reading = model.readingCount.value
    if let knownTable, knownTable.reading == reading { return knownTable.description }
    let description = model.sources.description(ofTable: asContainer, in: model.file)
    knownTable = (description, reading)
    return description
  }

  /// Looking through a megabyte takes a moment, and a row asks many times.
  var hasSecretInLongText: Bool {
    let text = held
    if let knownSecrecy, knownSecrecy.text == text { return knownSecrecy.hasSecret }
    let hasSecret = model?.masker.hides(text, at: path) == true
    knownSecrecy = (text, hasSecret)
    return hasSecret
  }

  /// A value as this setting's variant sees it.
  func read(_ value: ConfigValue) -> ConfigValue {
    model?.file.reading(of: value, at: path, as: ownVariant) ?? value
  }

  /// The settings of keys or items. `steps` need not be in the file.
  func children(_ steps: some Sequence<ConfigPath.Step>) -> [PlaceSetting] {
    guard let model else { return [] }
    let container = asContainer
    return steps.map { step in
      let child = Self.at(Place(step, in: container), reusing: children[step], in: model, parent: self)
      children[step] = child
      return child
    }
  }

  func child(_ step: ConfigPath.Step) -> PlaceSetting? { children([step]).first }

  /// Brings the description of each setting that has been made so far up to date with the file.
  func refreshChildren() {
    guard !children.isEmpty else { return }
    for child in children(Array(children.keys)) { child.refreshChildren() }
  }

  /// Ends the settings of the items that another program may have moved. `old` is what stood here before.
  func discardItems(movedSince old: ConfigValue?) {
    let new = model?.contents.values[path]
    guard !children.isEmpty, old != new else { return }
    let change = ListChange(from: old?.list ?? [], to: new?.list ?? [])
    for (step, child) in children {
      if let index = step.index, !change.keepsItem(at: index) {
        children[step] = nil
        child.cutOff()
      } else {
        child.discardItems(movedSince: old?[step])
      }
    }
  }

  /// Lets the next form start afresh at a key or an item, without what the user picked there.
  func forgetChild(_ step: ConfigPath.Step) {
    children[step] = nil
  }

  /// Cuts the children off from the file, so that a row which still shows one can no longer write.
  func discardChildren() {
    for child in children.values { child.cutOff() }
    children = [:]
  }

  private func cutOff() {
    model = nil
    discardChildren()
  }

  /// Puts a setting of another variant in this one's place.
  func replaced(by variant: Variant) -> PlaceSetting {
    guard let model else { return self }
    let new = PlaceSetting(basis.place, description, as: variant, in: model, parent: parent)
    new.basis.outsideChanges = nil
    if let step = path.steps.last { parent?.children[step] = new } else { model.replaceRoot(by: new) }
    return new
  }

  /// This setting as the variant that can hold `step`, for a key that is named without going through the form.
  func holding(_ step: ConfigPath.Step) -> PlaceSetting {
    let wanted: ValueKind = step.key == nil ? .list : .table
    guard kind != wanted,
      let variant = description.variants.first(where: { $0.kind == wanted })
    else { return self }
    guard let value = held?.nonNull else { return replaced(by: variant) }
    // A key that may be repeated is a list of one item while it is not.
    let isRepeatable = wanted == .list && variant.isBinding && model?.traits.isTextual == true
    return isRepeatable && value.isScalar ? replaced(by: variant) : self
  }

  /// An item that is a table goes by what it holds just now.
  var title: String { nameOfContent ?? fixedTitle }

  private lazy var fixedTitle: String = model?.masker.masking(name: makeTitle()) ?? ""

  var searchText: SearchText {
    if let knownSearchText { return knownSearchText }
    var text = SearchText(of: self)
    text.keywords = description.keywords
    text.isFromManual = description.documentation != nil
    knownSearchText = text
    return text
  }

  private(set) lazy var value: Observable<ConfigValue?> = makeValue()

  private func makeValue() -> Observable<ConfigValue?> {
    let value = Observable(currentValue)
    // Each edit is stored, also one that leaves the value as it was, because it sets the key.
    value.handleUserEdits { [weak self, weak value] _ in
      guard let self, let value else { return }
      if let new = value.value { store(entered: new) }
      value <~ currentValue
    }
    model?.readingCount.subscribe(value) { [weak self] value, _, _ in value <~ self?.currentValue }
    return value
  }

  private var nameOfContent: String? {
    guard path.lastIndex != nil, let table = held?.table else { return nil }
    return ItemName.of(table) { model?.masker.hides(table[$0], at: path.appending(.key($0))) != false }
  }

  private func makeTitle() -> String {
    switch path.steps.last {
    case nil:
      let keys = (table?.named ?? []) + (held?.table?.keys ?? [])
      let isTaken = keys.contains { $0.utf8.count == 7 && $0.lowercased() == "general" }
      return isTaken ? FormTitle.topLevel : FormTitle.general
    case .index(let index):
      return FormTitle.item(at: index)
    case .key(let key) where role == .entry || role == .stranger:
      return key.isEmpty ? Title.empty : key
    case .key(let key):
      return description.title ?? Title.readable(key)
    }
  }
}
