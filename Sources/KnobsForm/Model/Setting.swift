import KnobsDocument

/// One row of a form.
@MainActor
package class Setting {
  package let control: Control

  /// The keys that the row changes: none for a row that only shows or does something, several for a computed field.
  package var keys: [ConfigPath] = []
  package var keyPath: AnyKeyPath?
  package var defaultValue: ConfigValue?

  /// Whether the control may be left empty, which unsets the key.
  package var isOptional: Bool = false
  package var isEnabled: Derived<Bool>?

  /// The value that is in effect.
  package lazy var value: Observable<ConfigValue?> = makeValue()

  /// A limit beyond the control's own. It returns what would be accepted, or nil for a good value.
  var rule: (@Sendable (ConfigValue) -> String?)?

  private let ownTitle: String
  private let ownDescription: String?

  package init(title: String, description: String?, control: Control) {
    ownTitle = title
    ownDescription = description
    self.control = control
  }

  package var title: String { ownTitle }
  package var description: String? { ownDescription }

  /// The value in effect, for a reader that does not follow it.
  package var currentValue: ConfigValue? { value.value }

  package var isSecret: Bool { if case .password = control { true } else { false } }

  /// The key, for a row that has exactly one.
  package var key: ConfigPath? { keys.count == 1 ? keys.first : nil }

  var searchText: SearchText { makeSearchText() }

  /// What would be accepted instead of `value`, or nil if it is fine.
  package func advice(for value: ConfigValue) -> String? {
    control.advice(for: value) ?? rule?(value)
  }

  func makeValue() -> Observable<ConfigValue?> { Observable(nil) }
}
