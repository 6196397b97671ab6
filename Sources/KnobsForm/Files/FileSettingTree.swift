import KnobsDescription
import KnobsDocument

/// The settings of a file that have been asked for so far. It keeps each across changes, or replaces it where its
/// variant or its control no longer suits.
@MainActor
final class FileSettingTree {
  /// What the tree knows of one setting, and the file does not tell.
  struct NodeState {
    /// What the description was worked out for.
    fileprivate(set) var place: KeyContext
    /// Nil while the variant is the user's pick, and has yet to be checked.
    fileprivate var outsideChanges: Int?
    fileprivate var children: [ConfigPath.Step: FileSetting] = [:]
    /// The keys or the item that the user has added here, but not given a value yet.
    var pending: [ConfigPath.Step] = []
    /// The value that stood here when the user picked this variant for it.
    var valueWhenPicked: ConfigValue?
    var wasEdited: Bool = false

    init(place: KeyContext, outsideChanges: Int?) {
      self.place = place
      self.outsideChanges = outsideChanges
    }
  }

  private unowned let model: FileModel
  private var knownRoot: FileSetting?

  init(of model: FileModel) {
    self.model = model
  }

  var root: FileSetting {
    let root = setting(at: KeyContext(rootOf: model.context.values), in: nil, reusing: knownRoot)
    knownRoot = root
    return root
  }

  /// The settings of keys or items. `steps` need not be in the file.
  func children(_ steps: some Sequence<ConfigPath.Step>, of parent: FileSetting) -> [FileSetting] {
    let container = parent.described.asContainer
    return steps.map { step in
      let child = setting(
        at: model.context.place(step, in: container), in: parent, reusing: parent.treeState.children[step])
      parent.treeState.children[step] = child
      return child
    }
  }

  func child(_ step: ConfigPath.Step, of parent: FileSetting) -> FileSetting { children([step], of: parent)[0] }

  /// Where the key leads through a union, it goes by the variant that has it. The form keeps the one that it has.
  func setting(at key: ConfigPath) -> FileSetting {
    key.steps.reduce(root) { outer, step in
      child(step, of: outer.described.variant(holding: step).map { copy(of: outer, as: $0) } ?? outer)
    }
  }

  /// Puts a setting of another variant in the place of this one.
  @discardableResult
  func replace(_ old: FileSetting, by variant: Variant) -> FileSetting {
    let new = copy(of: old, as: variant)
    if let step = old.path.steps.last { old.parent?.treeState.children[step] = new } else { knownRoot = new }
    return new
  }

  /// Brings the description of each setting up to date with the file.
  func refresh() {
    func refresh(_ parent: FileSetting) {
      guard !parent.treeState.children.isEmpty else { return }
      for child in children(Array(parent.treeState.children.keys), of: parent) { refresh(child) }
    }
    if knownRoot != nil { refresh(root) }
  }

  /// Removes the settings of the items that another program may have moved.
  func removeItems(movedSince old: ConfigValue) {
    if let knownRoot { removeItems(of: knownRoot, movedSince: old) }
  }

  /// Lets the next form start afresh at a key or an item, without what the user picked there.
  func forgetChild(_ step: ConfigPath.Step, of parent: FileSetting) {
    parent.treeState.children[step] = nil
  }

  /// Cuts the children off from the file, so that a row which still shows one can no longer write.
  func removeChildren(of parent: FileSetting) {
    for child in parent.treeState.children.values { cutOff(child) }
    parent.treeState.children = [:]
  }

  private func cutOff(_ setting: FileSetting) {
    setting.model = nil
    removeChildren(of: setting)
  }

  private func removeItems(of parent: FileSetting, movedSince old: ConfigValue?) {
    let new = model.context.values[parent.path]
    guard !parent.treeState.children.isEmpty, old != new else { return }
    let change = ListChange(from: old?.list ?? [], to: new?.list ?? [])
    for (step, child) in parent.treeState.children {
      if let index = step.index, !change.keepsItem(at: index) {
        forgetChild(step, of: parent)
        cutOff(child)
      } else {
        removeItems(of: child, movedSince: old?[step])
      }
    }
  }

  private func copy(of old: FileSetting, as variant: Variant) -> FileSetting {
    let new = FileSetting(old.described.taken(as: variant), at: old.treeState.place, in: old.parent, of: model)
    new.treeState.outsideChanges = nil
    return new
  }

  private func setting(at place: KeyContext, in parent: FileSetting?, reusing old: FileSetting?) -> FileSetting {
    let (context, outsideChanges) = (model.context, model.outsideChanges)
    let isOwnChange = old?.treeState.outsideChanges == outsideChanges
    if let old, isOwnChange, old.treeState.place.isLike(place) {
      // Asking for it lets go of the last version of the file.
      _ = old.described
      return old
    }
    let description = context.description(of: place)
    guard let old, variantSuits(old, place, description),
      controlSuits(old, place.value ?? description.defaultValue, isOwnChange: isOwnChange)
    else {
      let described = DescribedValue(at: place.path, description, in: parent?.described, of: context)
      let new = FileSetting(described, at: place, in: parent, of: model)
      new.treeState.wasEdited = isOwnChange && old?.treeState.wasEdited == true
      return new
    }
    old.update(description, of: context)
    (old.treeState.place, old.treeState.outsideChanges) = (place, outsideChanges)
    let members = old.described.members
    old.treeState.pending.removeAll { step in
      step.index.map { $0 != members?.list?.count ?? 0 } ?? (members?[step] != nil)
    }
    return old
  }

  private func variantSuits(_ old: FileSetting, _ place: KeyContext, _ new: SettingDescription) -> Bool {
    let variant = old.described.variant
    if new.likeliest == variant { return true }
    let isStillAllowed = new.isEnforced ? new.variants.contains(variant) : !variant.isEnforced
    guard isStillAllowed, let value = place.value else { return isStillAllowed }
    return value == old.treeState.valueWhenPicked || variant.fits(old.described.typed(value))
  }

  /// What the user has typed into a row may stay in sight. What another program has put there is judged anew.
  private func controlSuits(_ old: FileSetting, _ value: ConfigValue?, isOwnChange: Bool) -> Bool {
    if case .longText = old.control { return Control.isTooLong(value) }
    guard !isOwnChange else { return true }
    return switch (Control(concealing: value, of: old.described), old.control) {
    case (nil, _), (.password, .password): true
    default: false
    }
  }
}
