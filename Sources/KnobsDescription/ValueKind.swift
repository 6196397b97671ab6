import KnobsDocument
import KnobsText

/// A kind of value, with its choices or its limits.
package enum ValueKind: Equatable, Sendable {
  case text
  case integer(ClosedRange<Int128>)
  case decimal(ClosedRange<Double>)
  case toggle
  case choice([Choice])
  case date
  case list
  case table
  /// Anything, typed as JSON.
  case raw

  package static let anyInteger: ValueKind = .integer(.min ... .max)
  package static let anyDecimal: ValueKind = .decimal(-.infinity ... .infinity)

  package var isContainer: Bool { self == .list || self == .table }

  package var isNumber: Bool {
    switch self {
    case .integer, .decimal: true
    default: false
    }
  }

  /// False only for a number outside its limits.
  package func isInRange(_ value: ConfigValue) -> Bool {
    switch self {
    case .integer(let range): value.number?.exactly(Int128.self).map(range.contains) != false
    case .decimal(let range): value.number.map { range.contains($0.double) } != false
    default: true
    }
  }

  /// The value of this kind that a text stands for, if it stands for one. All reading of text comes down to this.
  package func value(of text: String) -> ConfigValue? {
    switch self {
    case .text: .string(text)
    case .integer, .decimal: ConfigNumber(decimal: text).map { .number($0) }
    case .toggle: BooleanWord(text).map { .bool($0.isOn) }
    case .choice(let choices): choices.first { $0.isSpelled(text) }?.value
    case .date: DateTimeFields.isValid(text) ? .date(text) : nil
    case .list: .list([.string(text)])
    case .table, .raw: nil
    }
  }

  /// A value of a format that has only text, as this kind. What does not fit stays as it is.
  package func typed(_ value: ConfigValue) -> ConfigValue {
    value.string.flatMap(self.value) ?? value
  }
}

/// One of the values that a setting may have.
package struct Choice: Equatable, Sendable {
  package let value: ConfigValue
  package let title: String

  package init(_ value: ConfigValue, title: String) {
    self.value = value
    self.title = title
  }

  /// With `isReadable`, `top_left` is called "Top Left".
  package init(_ value: ConfigValue, isReadable: Bool = false) {
    let text = TitleFormatter.of(value)
    let isRenamed = text.isEmpty || (isReadable && value.string != nil)
    self.init(value, title: isRenamed ? TitleFormatter.readable(text) : text)
  }

  fileprivate func isSpelled(_ text: String) -> Bool {
    guard let flag = value.bool else { return value.plainText == text }
    return BooleanWord(text)?.isOn == flag
  }
}
