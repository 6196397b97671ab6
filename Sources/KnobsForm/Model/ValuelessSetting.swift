import KnobsDescription
import KnobsDocument

/// A row that shows or does something, and has no value in the file.
package final class ValuelessSetting: Setting {
  package let title: String
  package let description: SettingDescription
  package let control: Control
  package let value: Observable<ConfigValue?> = Observable(nil)

  package var isEnabled: Derived<Bool>?
  package var style: RowStyle = RowStyle()

  /// Those that it stands for, although it does not edit them by itself.
  package var keys: [ConfigPath] = []

  package init(_ title: String, help: String? = nil, icons: [String] = [], keywords: [String] = [], control: Control) {
    self.title = title
    self.control = control
    var description = SettingDescription(title: title, help: help)
    (description.icons, description.keywords) = (icons, keywords)
    self.description = description
  }

  /// A row of nothing but a text.
  package convenience init(showing text: String) {
    self.init(text, control: .info(Observable(""), isCopyable: false))
  }

  package var provenance: SettingProvenance { .declared }
  package var isSecret: Bool { false }
  package var currentValue: ConfigValue? { nil }
  package var defaultValue: ConfigValue? { nil }
  package var origin: ValueOrigin { style.isMarked ? .file : .nowhere }
  package var problem: SettingProblem? { nil }
  package var facts: [SettingFact] { [] }
  package var page: Form.Page? { nil }
  package var searchText: SearchText { SearchText(of: self) }
  package var availableActions: Set<AvailableAction> { [] }
  package var variant: Variant? { nil }

  package func refusal(of value: ConfigValue) -> Refusal? { nil }
  package func value(of text: String, from source: InputOrigin) -> ConfigValue {
    .string(text)
  }
  package func perform(_ action: SettingAction) -> ConfigPath? { nil }
}
