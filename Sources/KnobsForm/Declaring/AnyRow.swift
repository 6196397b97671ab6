import KnobsDescription
import KnobsDocument

/// A row of any kind.
@MainActor
public struct AnyRow<Root: Codable & Equatable>: Row {
  /// Nil for a row that only shows or does something.
  let field: Field<Root>?
  private let makeSetting: (StructScope<Root>) -> any Setting

  /// The rows of each item, if the field is a list of structs.
  var items: (any ItemRows<Root>)?

  /// Set for a row of an optional or of a payload, which stands for the row inside.
  var part: (any PartRows<Root>)?

  /// Is given the store that the row belongs to, once that is made, and the shapes of its keys there.
  package var attach: (@MainActor (any EditTarget, [ConfigPath]) -> Void)?

  /// Whether a setting of this row no longer suits the config, so that a new one has to take its place.
  var isOutdated: (any Setting, Root) -> Bool = { _, _ in false }

  var rules: [CrossFieldRule<Root>] = []
  var formerKeys: [FormerName] = []
  var style: RowStyle = RowStyle()
  /// What every text that a command or an editor may give the row looks like.
  package var pattern: TextPattern?
  var enabling: [Condition<Root>] = []
  var showing: [Condition<Root>] = []

  /// The row itself.
  public var body: AnyRow<Root> { self }

  init(_ field: Field<Root>?, setting: @escaping (StructScope<Root>) -> any Setting) {
    self.field = field
    makeSetting = setting
  }

  /// A row that edits a field in one control. Without `control`, the field's description picks it.
  init(_ field: Field<Root>, control: Control? = nil, pattern: TextPattern? = nil) {
    self.init(field) { FieldSetting(field, control: control, in: $0) }
    self.pattern = pattern
  }

  /// A row that edits no field.
  package init(_ title: String, help: String?, control: @escaping (Observable<Root>) -> Control) {
    self.init(nil) { scope in
      let setting = ValuelessSetting(title, help: help, control: control(scope.value))
      setting.isEnabled = scope.isEnabled
      return setting
    }
  }

  /// A row that edits one field in a control that is made elsewhere.
  package init<Value: Codable & Equatable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, Value>, help: String?, isSecret: Bool = false,
    key: String?, control: @escaping (Observable<Value>) -> Control
  ) {
    let row = SettingDescription(row: title, help: help, kind: .raw, controlHint: isSecret ? .password : .plain)
    let field = Field(row, keyPath, key: key)
    self.init(field) { FieldSetting(field, control: control($0.value[keyPath]), in: $0) }
  }

  var hasSecrets: Bool {
    field?.description.controlHint == .password || items?.hasSecrets == true || part?.hasSecrets == true
  }

  func isShown(in root: Root) -> Bool {
    field?.presence.passes(root) != false && showing.allSatisfy { $0(root) }
  }

  func setting(in scope: StructScope<Root>) -> any Setting {
    var scope = scope.enabled(when: enabling)
    if let presence = field?.presence, presence.mayFail {
      scope = StructScope(
        in: scope, defaults: scope.defaults, key: scope.key,
        get: { [scope] in presence.passes($0) ? $0 : scope.defaults() },
        set: { if presence.passes($0) { $0 = $1 } })
    }
    let setting = makeSetting(scope)
    (setting as? StructSetting)?.style = style
    return setting
  }
}

extension SettingDescription {
  /// What a row says about its field.
  init(
    row title: String, help: String? = nil, kind: ValueKind, controlHint: ControlHint = .plain,
    step: ConfigNumber? = nil
  ) {
    self.init(title: title, help: help)
    var details = Variant.Details()
    details.step = step
    let variant = Variant(kind, authority: .enforced, details: details)
    variants = [variant]
    likeliest = variant
    keyStatus = .named
    self.controlHint = controlHint
  }
}
