import KnobsDocument
import KnobsText

/// Why a change was not taken.
package enum Refusal: Error, Equatable {
  /// A description rules the value out.
  case value(ValueProblem)
  /// The file cannot hold it, or its program might misread it.
  case format(DocumentError)

  init(_ inputError: InputError, at key: ConfigPath) {
    self = .value(ValueProblem(at: key, inputError))
  }

  package var doubt: Doubt? { if case .format(let error) = self { error.doubt } else { nil } }

  /// The reason, for the row of `key`.
  package func text(about key: ConfigPath?) -> String {
    switch self {
    case .value(let problem): problem.text(about: key ?? problem.path)
    case .format(let error): error.reason.text.capitalizingFirst
    }
  }
}

/// Why a value in the file cannot be used, as a row tells it.
package struct SettingProblem: Equatable {
  package let cause: ValueProblem
  package let text: String

  /// `found` is what the file has, where the row does not show it.
  @MainActor
  init(
    _ cause: ValueProblem, of setting: some Setting, found: ConfigValue?, spelled: ConfigPath? = nil,
    masker: SecretMasker
  ) {
    self.cause = cause
    guard let found else {
      text = cause.text(about: setting.key ?? .root)
      return
    }
    let shown = setting.isSecret ? found.type.text : masker.masking(found, at: cause.path).excerpt
    let reason = cause.message.text
    let path = spelled ?? cause.path
    text =
      setting.key == path
      ? tr("The file has \(shown). \(reason)") : tr("The file has \(shown) for \(path). \(reason)")
  }
}
