import KnobsDocument
import KnobsText

/// Why a change was not taken.
package enum Refusal: Error, Equatable {
  /// A description rules the value out.
  case value(ValueProblem)
  /// The file cannot hold it.
  case format(DocumentError)

  /// The reason, for the row of `key`.
  package func text(about key: ConfigPath?) -> String {
    switch self {
    case .value(let problem): problem.advice(about: key ?? problem.path)
    case .format(let error): error.reason.text.withCapital
    }
  }
}

/// Why a value in the file cannot be used, as a row tells it.
package struct SettingProblem {
  package let cause: ValueProblem

  /// The row's own key, which need not be named.
  let rowKey: ConfigPath?

  /// What the file has, where the row does not show it.
  let found: Found?

  enum Found {
    case value(ConfigValue)
    case secret(ValueType)
  }

  package var text: String {
    let shown: String
    switch found {
    case nil: return cause.advice(about: rowKey ?? .root)
    case .value(let value): shown = value.excerpt
    case .secret(let type): shown = type.text
    }
    let advice = cause.message.text
    if rowKey == cause.path { return tr("The file has \(shown). \(advice)") }
    return tr("The file has \(shown) for \(cause.path). \(advice)")
  }
}
