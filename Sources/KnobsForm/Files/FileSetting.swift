import KnobsDocument
import KnobsSchema

/// One place in another program's file, set or not: a row, or a table or list of rows.
///
/// Its control is fixed. When a value comes that the control cannot show, its parent makes a new setting.
package final class FileSetting: Setting {
  /// How a setting comes to be in the form.
  package enum Role {
    /// The schema or a default names it.
    case declared
    /// The user named it, in a table whose schema leaves the names open.
    case entry
    case item
    /// It is in a file, or a part of one, that has no schema.
    case found
    /// It is in a table whose schema does not know it.
    case stranger
  }

  package let path: ConfigPath
  package let role: Role
  package let variant: Variant

  let shape: Shape
  private(set) weak var source: FileForm?
  private(set) weak var parent: FileSetting?
  var children: [ConfigPath.Step: FileSetting] = [:]

  /// The keys or the item that the user has added, but not given a value yet.
  var pending: [ConfigPath.Step] = []

  /// The value that stood here when the user picked this variant for it.
  var valueWhenPicked: ConfigValue?
  lazy var adder: Setting = makeAdder()

  /// The default as the file spells it, and whether that is only known from a line that is commented out.
  package let spelledDefault: ConfigValue?
  package let isCommentedOut: Bool

  /// What a commented-out line has in place of a value, such as `<a path>`.
  package let hint: String?

  private var knownTitle: String?
  private var knownSearchText: SearchText?

  convenience init(rootOf source: FileForm, variant: Variant? = nil) {
    self.init(source: source, parent: nil, path: .root, held: source.values.value, variant: variant)
  }

  init(source: FileForm, parent: FileSetting?, path: ConfigPath, held: ConfigValue?, variant picked: Variant?) {
    (self.source, self.parent, self.path) = (source, parent, path)
    let step = path.steps.last
    let place = parent.flatMap { parent in step.map { source.shapes.shape(of: $0, in: parent.variant) } }
    shape = place?.shape ?? source.shapes.root
    let inherited = step?.key.flatMap { parent?.defaultValue?.table?[$0] }
    role = parent?.role(of: step, isKnown: place?.isKnown == true, hasDefault: inherited != nil) ?? .declared
    let commented = role == .found ? source.commentary?.commentedValue(at: path) : nil
    hint = commented?.string.flatMap {
      ($0.hasPrefix("<") && $0.hasSuffix(">")) || ($0.contains(" (") && $0.hasSuffix(")")) ? $0 : nil
    }
    let fallback =
      role == .item || hint != nil
      ? nil : (inherited ?? shape.defaultValue ?? commented).flatMap { $0 == .null ? nil : $0 }
    (spelledDefault, isCommentedOut) = (fallback, commented != nil)
    let example = held.flatMap { $0 == .null ? nil : $0 }
    let chooser = VariantChooser(source: source, shape: shape, path: path)
    variant =
      picked
      ?? chooser.variant(for: example, default: fallback, sibling: role == .item ? parent?.contents?.list?.last : nil)
    let typedDefault = fallback.map { [variant] in chooser.read($0, as: variant) }
    super.init(
      title: "", description: nil, control: chooser.control(for: variant, example: example, default: typedDefault))
    keys = [path]
    defaultValue = typedDefault
  }

  package override var title: String {
    let title = knownTitle ?? makeTitle()
    knownTitle = title
    return title
  }

  package override var description: String? {
    guard let source else { return nil }
    if role != .item, let text = shape.description.flatMap(Title.prose) { return text }
    // Comments come from the saved file, in which an index may still mean another item.
    if let depth = path.steps.lastIndex(where: { $0.index != nil }) {
      let item = ConfigPath(path.steps[...depth])
      guard source.document?.value[item] == source.values.value[item] else { return nil }
    }
    return source.commentary?.comment(on: path).flatMap(Title.prose)
  }

  package override var currentValue: ConfigValue? {
    guard let value = held.map(read), value != .null else {
      return defaultValue.flatMap { variant.fits($0) ? $0 : nil }
    }
    if case .choice = variant.kind, value.isScalar, alternatives.isEmpty { return value }
    return variant.fits(value) ? value : nil
  }

  package override var isSecret: Bool {
    super.isSecret || (variant.kind == .raw && source?.hidesValue(at: path) == true)
  }

  override var searchText: SearchText {
    let text = knownSearchText ?? makeSearchText()
    knownSearchText = text
    return text
  }

  func forgetSearchText() {
    knownSearchText = nil
    for child in children.values { child.forgetSearchText() }
  }

  package var isSet: Bool {
    source?.values.value[path] != nil || (role == .item && held != nil && parent?.isSet == true)
  }
  package var isDeprecated: Bool { shape.isDeprecated }
  package var isRenamable: Bool { isSet && [.entry, .found, .stranger].contains(role) }
  package var isPending: Bool { held == nil && parent?.pending.contains { $0 == path.steps.last } == true }

  /// Whether the schema tells what kind of value this is.
  package var isTyped: Bool { !shape.variants.isEmpty }

  /// The default that the schema gives.
  package var declaredDefault: ConfigValue? { isCommentedOut ? nil : defaultValue }

  /// The kinds of value that the user may choose between; empty where there is no choice.
  package var alternatives: [Variant] {
    guard !isTyped else { return shape.variants.count > 1 ? shape.variants : [] }
    let isTextual = source?.format.isTextual == true
    return Variant.inferred.filter { other in
      switch other.kind {
      case variant.kind: true
      case .date: source?.format == .toml
      case .raw: !isTextual
      case .list: !isTextual || role != .item
      case .table: !isTextual || path.steps.count <= source?.format.sectionDepth ?? 0
      default: true
      }
    }
  }

  /// The page of a list or a table.
  package var subpage: Form.Page? {
    variant.isContainer
      ? Form.Page(title: nil, owner: self) { [weak self] limit in self.map { Layout.groups(of: $0, limit: limit) } ?? []
      } : nil
  }

  /// What the file has here, or what the default of an unset list around it has.
  var held: ConfigValue? {
    guard let step = path.steps.last else { return source?.values.value }
    return parent?.contents?[step]
  }

  /// What its children are read from.
  var contents: ConfigValue? {
    guard variant.kind == .list else { return held }
    return held.flatMap { $0 == .null ? nil : read($0) } ?? defaultValue
  }

  package override func advice(for value: ConfigValue) -> String? {
    source?.objection(to: edits(for: .set(path, spelled(value))))?.advice(about: path)
  }

  override func makeValue() -> Observable<ConfigValue?> {
    let value = Observable(currentValue)
    // Each edit is stored, also one that leaves the value as it was, because it sets the key.
    value.handleUserEdits { [weak self, weak value] _ in
      guard let self, let value else { return }
      if let new = value.value { source?.apply(edits(for: .set(path, spelled(new)))) }
      value <~ currentValue
    }
    source?.values.subscribe(value) { [weak self] value, _, _ in value <~ self?.currentValue }
    return value
  }

  /// The setting of a key or an item. It stays the same object for as long as its control suits the value.
  func child(_ step: ConfigPath.Step) -> FileSetting? {
    let child = children[step]?.refreshed() ?? makeChild(step, variant: nil)
    children[step] = child
    return child
  }

  /// Cuts the children off from the file, so that a row which still shows one can no longer write.
  func discardChildren() {
    for child in children.values {
      child.source = nil
      child.discardChildren()
    }
    children = [:]
  }

  func makeChild(_ step: ConfigPath.Step, variant: Variant?) -> FileSetting? {
    source.map {
      FileSetting(source: $0, parent: self, path: path.appending(step), held: contents?[step], variant: variant)
    }
  }

  /// This setting, or a new one if another variant suits the value that is there now.
  func refreshed() -> FileSetting? {
    guard let value = held, value != .null, value != valueWhenPicked, !variant.fits(read(value)) else { return self }
    let fresh = path.steps.last.map { parent?.makeChild($0, variant: nil) } ?? source.map { FileSetting(rootOf: $0) }
    return fresh?.variant === variant ? self : fresh
  }

  /// This setting as the alternative that can hold `step`, for a key that is named without going through the form.
  func holding(_ step: ConfigPath.Step) -> FileSetting? {
    let kind: Variant.Kind = step.key == nil ? .list : .table
    guard variant.kind != kind else { return self }
    guard held == nil || held == .null || (kind == .list && source?.format.isTextual == true && held?.isScalar == true)
    else { return nil }
    return alternatives.first { $0.kind == kind }.flatMap(replaced)
  }

  func read(_ value: ConfigValue) -> ConfigValue {
    guard value.string != nil, let source else { return value }
    return VariantChooser(source: source, shape: shape, path: path).read(value, as: variant)
  }

  private func role(of step: ConfigPath.Step?, isKnown: Bool, hasDefault: Bool) -> Role {
    guard let key = step?.key else { return .item }
    guard !variant.facets.isEmpty else { return hasDefault ? .declared : .found }
    if hasDefault || (variant.facets + variant.conditionals).contains(where: { $0["properties"]?.table?[key] != nil }) {
      return .declared
    }
    return isKnown || variant.declaredKeys.isEmpty ? .entry : .stranger
  }

  private func makeTitle() -> String {
    guard let step = path.steps.last else {
      let keys = variant.declaredKeys + (held?.table?.keys ?? [])
      return keys.contains { $0.utf8.count == 7 && $0.lowercased() == "general" } ? "Top Level" : "General"
    }
    guard let key = step.key else { return "Item \((step.index ?? 0) + 1)" }
    if role == .entry || role == .stranger { return key.isEmpty ? "(empty)" : key }
    // A title that is the key again, or the name of a type, reads no better than the key.
    return shape.title.flatMap { $0.contains(" ") || $0.dropFirst().allSatisfy(\.isLowercase) && $0 != key ? $0 : nil }
      ?? Title.readable(key)
  }
}

extension ValueProblem {
  /// The advice, with its key if that is not the one in question.
  package func advice(about key: ConfigPath) -> String { path == key || path.isRoot ? advice : "\(path): \(advice)" }
}
