import KnobsDescription
import KnobsDocument

/// The setting of a row that edits a field.
class FieldSetting<Root: Codable & Equatable>: StructSetting {
  let field: Field<Root>
  let scope: StructScope<Root>

  /// What the user had filled in under each form, so that looking at another case loses nothing.
  private var earlierForms: [ConfigValue?: Root] = [:]

  /// A user's edit sets the key even if the value stays what it was.
  private lazy var view: Observable<ConfigValue?> = scope.value
    .map(get: { [field] in field.value($0) }, set: { [weak self] in self?.write($1, to: &$0) })
    .interceptingUserEdits { [weak self] in
      self?.model?.sendChanges(intent: ChangeIntent(key: self?.key), in: $0)
    }

  /// Without a `description`, it has the field's.
  init(
    _ field: Field<Root>, as description: SettingDescription? = nil, control: Control? = nil,
    in scope: StructScope<Root>
  ) {
    self.field = field
    self.scope = scope
    super.init(description ?? field.description, control: control, in: scope.model) {
      guard let base = scope.key() else { return [] }
      return field.keys.keys(in: scope.value.value, defaults: scope.defaults()).map(base.appending)
    }
  }

  override var nameInMessages: String? { provenance == .declared ? title : key?.shown }
  override var isOptional: Bool { field.isOptional }
  override var isEnabled: Derived<Bool>? { scope.isEnabled }
  override var value: Observable<ConfigValue?> { view }
  override var defaultValue: ConfigValue? { field.value(scope.defaults()) }

  /// An app's rows are found in the order that its author has given them.
  override var searchText: SearchText {
    var text = super.searchText
    if provenance == .declared { text.lengthPenalty = 0 }
    return text
  }

  override func edits(field keyPath: AnyKeyPath) -> Bool { provenance == .declared && field.keyPath == keyPath }

  override func refusal(of value: ConfigValue) -> Refusal? {
    if let validationError = field.validationError(to: value) {
      return .value(ValueProblem(at: key ?? .root, validationError))
    }
    var candidate = scope.value.value
    write(value, to: &candidate)
    return scope.refusal(of: candidate, intent: ChangeIntent(key: key))
  }

  private func write(_ value: ConfigValue?, to root: inout Root) {
    guard field.showsOnlyForm else { return field.write(&root, value) }
    earlierForms[field.value(root)] = root
    if let earlier = earlierForms[value] { field.copy(earlier, &root) } else { field.write(&root, value) }
  }
}
