import KnobsDocument

/// The kind of a row, with the limits that belong to it.
package enum Control {
  package struct Choice: Equatable {
    package let value: ConfigValue
    package let title: String

    package init(_ value: ConfigValue, title: String) {
      self.value = value
      self.title = title
    }
  }

  case text
  case password
  case multiline
  case color
  case font
  case path(isFolder: Bool)
  case list
  case date
  /// The last resort: a value typed as JSON.
  case raw
  /// Opens the sub-page of a list or a table.
  case page(isList: Bool)
  /// Leads somewhere else.
  case link(@MainActor () -> Void)
  /// Adds an item, or a key of the given name, and returns its path.
  case add(isKeyed: Bool, @MainActor (String) throws(InvalidValue) -> ConfigPath)
  case integer(ClosedRange<Int128>, step: Int128)
  case decimal(ClosedRange<Double>, step: Double)
  case slider(ClosedRange<Double>, step: Double?)
  case toggle
  case check
  case choice([Choice], isSegmented: Bool)
  case info(Derived<String>, isCopyable: Bool)
  case button(String, status: Derived<String>?, action: @MainActor () -> Void)
  /// Makes a widget, whose type this module cannot name.
  case custom(@MainActor () -> AnyObject)

  /// What the command line calls this kind of row.
  package var name: String {
    switch self {
    case .text: "text"
    case .password: "password"
    case .multiline: "multiline"
    case .color: "color"
    case .font: "font"
    case .path: "path"
    case .list: "list"
    case .date: "date"
    case .raw: "raw"
    case .page(let isList): isList ? "list" : "table"
    case .add: "add"
    case .link: "link"
    case .check: "check"
    case .custom: "custom"
    case .integer, .decimal: "number"
    case .slider: "slider"
    case .toggle: "switch"
    case .choice(_, let isSegmented): isSegmented ? "segments" : "combo"
    case .info: "info"
    case .button: "button"
    }
  }

  /// What would be accepted instead of `value`, in the words that the control itself uses.
  func advice(for value: ConfigValue) -> String? {
    switch self {
    case .integer(let range, _):
      let isValid = value.number?.exactly(Int128.self).map(range.contains) == true
      return isValid ? nil : InvalidValue.wholeNumber(in: range).description
    case .decimal(let range, _), .slider(let range, _):
      let isValid = value.number.map { $0.isFinite && range.contains($0.double) } == true
      return isValid ? nil : InvalidValue.number(in: range).description
    case .toggle, .check:
      return value.bool == nil ? "Use true or false" : nil
    default:
      return nil
    }
  }
}
