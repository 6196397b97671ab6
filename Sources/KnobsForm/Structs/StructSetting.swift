import KnobsDescription
import KnobsDocument

/// What all settings of a struct share: they tell their state from the loaded file, by their keys.
///
/// By itself it stands for a key without a row, which only a command can name.
class StructSetting: Setting {
  let control: Control
  var style: RowStyle = RowStyle()
  private(set) weak var model: (any AnyStructModel)?

  private let declared: SettingDescription
  private let findKeys: () -> [ConfigPath]

  init(
    _ description: SettingDescription, control: Control? = nil, in model: (any AnyStructModel)?,
    keys: @escaping () -> [ConfigPath]
  ) {
    declared = description
    findKeys = keys
    self.model = model
    let own = description.likeliest.map { Control(for: $0, in: description, example: nil) }
    self.control = control ?? own ?? .raw
  }

  var description: SettingDescription {
    var description = declared
    description.fallback = defaultValue.map { SettingDescription.Default($0, authority: .enforced) }
    return description
  }

  var title: String { declared.title ?? "" }
  var provenance: SettingProvenance { .declared }
  var keys: [ConfigPath] { findKeys() }
  var nameInMessages: String? { key?.shown }
  var isOptional: Bool { false }
  var isSecret: Bool { declared.controlHint == .password }
  var isEnabled: Derived<Bool>? { nil }
  var variant: Variant? { declared.likeliest }
  var position: ItemPosition? { nil }

  var value: Observable<ConfigValue?> {
    Observable(key.flatMap { model?.value(at: $0) })
  }
  var currentValue: ConfigValue? { value.value }
  var defaultValue: ConfigValue? { nil }
  var page: Form.Page? { nil }
  var listsItsRows: Bool { true }
  var searchText: SearchText { SearchText(of: self) }

  var origin: ValueOrigin {
    if keys.contains(where: { model?.file.isSet($0) == true }) { return .file }
    return currentValue == nil ? .nowhere : .byDefault
  }

  var problem: SettingProblem? {
    guard let model, !model.file.problems.isEmpty else { return nil }
    let keys = keys
    let cause = model.file.problems.first { keys.contains(where: $0.path.overlaps) }
    guard let cause else { return nil }
    // What cannot be read may be from another version, whose secrets no row knows of.
    let found = model.file.values[cause.path].map {
      $0.isScalar ? $0 : SecretMasker.byNames.masking($0, at: cause.path)
    }
    return SettingProblem(cause, of: self, found: found, spelled: model.spelling(of: cause.path), masker: model.masker)
  }

  var facts: [SettingFact] {
    guard declared.help == nil, let defaultLabel else { return [] }
    return [.hasDefault(defaultLabel)]
  }

  var availableActions: Set<AvailableAction> {
    isSet ? [.reset] : resetAction(for: problem?.cause)
  }

  func edits(field: AnyKeyPath) -> Bool { false }
  func refusal(of value: ConfigValue) -> Refusal? { nil }

  func value(of text: String, from source: InputOrigin) throws(Refusal) -> ConfigValue {
    guard let model else { return .string(text) }
    let reader = InputParser(key: key ?? .root, traits: model.traits)
    switch source {
    case .control:
      return try reader.value(of: text, as: variant?.kind ?? .raw)
    case .json:
      return try reader.value(ofJSON: text, replacing: currentValue)
    case .argument:
      do {
        return try reader.value(of: text, like: currentValue)
      } catch {
        guard let kind = variant?.kind else { throw reader.refusal(.orChangeType(error)) }
        throw reader.refusal(kind.inputError(for: .string(text)) ?? error)
      }
    }
  }

  final func perform(_ action: SettingAction) throws(Refusal) -> ConfigPath? {
    model?.target?.endGestures()
    return try carryOut(action)
  }

  func carryOut(_ action: SettingAction) throws(Refusal) -> ConfigPath? {
    switch action {
    case .reset: try model?.reset(keys)
    case .set(let new): if let key { try model?.submit([.set(key, new)]) }
    default: break
    }
    return nil
  }

  /// A bad value that stands where the setting's table should can be reset too.
  private func resetAction(for problem: ValueProblem?) -> Set<AvailableAction> {
    guard let problem, let blocker = model?.file.values[problem.path] else { return [] }
    return blocker.table == nil ? [.reset] : []
  }
}
