import KnobsBinding
import KnobsDescription
import KnobsDocument

/// Makes one value of the texts of some keys, and the other way round. Nil stands for a key without a value.
package protocol ValueProjection {
  func value(of texts: [String?]) -> String?

  /// Whether the texts have more of the user's than the defaults.
  func isChosen(in texts: [String?]) -> Bool

  /// Throws the reason if the texts cannot hold the value.
  func texts(for value: String, replacing old: [String?]) throws(InvalidValue) -> [String?]

  /// The texts without the user's choice.
  func resetting(_ texts: [String?]) -> [String?]
}

/// A row whose value is a part of one key's, or is spread over several keys.
final class ProjectedSetting: Setting {
  let title: String
  let description: SettingDescription
  let control: Control
  let variant: Variant?
  private(set) lazy var value: Observable<ConfigValue?> = makeValue()

  private let parts: [FileSetting]
  private let projection: any ValueProjection
  private weak var model: FileModel?

  init(
    of parts: [FileSetting], by projection: any ValueProjection, describedAs own: SettingDescription,
    in model: FileModel
  ) {
    let variant = Variant(own.expectedKind ?? .text, authority: .advisory)
    (self.parts, self.projection, self.model, self.variant) = (parts, projection, model, variant)
    (title, description) = (own.title ?? "", own)
    control = Control(for: variant, in: own, example: nil)
  }

  var provenance: SettingProvenance { .declared }
  var keys: [ConfigPath] { parts.map(\.path) }
  var isSecret: Bool { false }
  var currentValue: ConfigValue? { projection.value(of: texts).map(ConfigValue.string) }
  var defaultValue: ConfigValue? {
    projection.value(of: parts.map { _ in description.defaultValue?.plainText }).map(ConfigValue.string)
  }
  var problem: SettingProblem? { parts.firstNonNil(\.problem) }
  var lineNotes: [LineNote] { parts[0].lineNotes }
  var isInherited: Bool { origin == .inherited }
  var facts: [SettingFact] { [] }
  var page: Form.Page? { nil }
  var searchText: SearchText { SearchText(of: self) }
  var availableActions: Set<AvailableAction> { origin == .file ? [.reset] : [] }

  var origin: ValueOrigin {
    if parts.contains(where: \.isSet), projection.isChosen(in: texts) { return .file }
    if parts.contains(where: \.isInherited) { return .inherited }
    return currentValue == nil ? .nowhere : .byDefault
  }

  func value(of text: String, from source: InputOrigin) -> ConfigValue { .string(text) }

  func refusal(of value: ConfigValue) -> Refusal? {
    do {
      let changed = changes(to: try newTexts(for: value))
      return changed.firstNonNil { part, text in text.flatMap { part.refusal(of: .string($0)) } }
    } catch {
      return error
    }
  }

  func perform(_ action: SettingAction) throws(Refusal) -> ConfigPath? {
    model?.target?.endGestures()
    try EditContext.together { (together) throws(Refusal) in
      var (action, context) = (action, together)
      if case .overruling(let inner) = action { (action, context.overrulesChecks) = (inner, true) }
      if case .set(let value) = action { try store(try newTexts(for: value), in: context) }
      if case .reset = action { try store(projection.resetting(texts), in: context) }
    }
    return nil
  }

  private var texts: [String?] { parts.map { ($0.described.shown ?? description.defaultValue)?.plainText } }

  private func newTexts(for value: ConfigValue) throws(Refusal) -> [String?] {
    do { return try projection.texts(for: value.plainText, replacing: texts) } catch {
      throw .value(ValueProblem(at: keys[0], VerbatimMessage(error.description)))
    }
  }

  private func changes(to new: [String?]) -> [(part: FileSetting, text: String?)] {
    zip(parts, new).filter { $1 != $0.described.shown?.plainText }.map { ($0, $1) }
  }

  private func store(_ new: [String?], in context: EditContext) throws(Refusal) {
    guard let model else { return }
    for (part, text) in changes(to: new) {
      _ = try SettingActionHandler(model: model, context: context).perform(
        text.map { .set(.string($0)) } ?? .reset, on: part)
    }
  }

  private func makeValue() -> Observable<ConfigValue?> {
    let value = Observable(currentValue)
    value.handleUserEdits { [weak self, weak value] _, gesture in
      guard let self, let value else { return }
      var context = EditContext(gesture: gesture)
      context.isOneOfSeveral = parts.count > 1
      do throws(Refusal) {
        if let new = value.value { try store(try newTexts(for: new), in: context) }
      } catch {
        model?.target?.report(error)
      }
      value <~ currentValue
    }
    model?.updateCount.subscribe(value) { [weak self] value, _, _ in value <~ self?.currentValue }
    return value
  }
}
