import KnobsDescription
import KnobsDocument

/// The titles that a form makes up.
enum FormTitle {
  static let general: String = "General"
  static let topLevel: String = "Top Level"
  static let newKeys: String = "New Keys"
  static let otherKeys: String = "Other Keys"
  static let unreadableItem: String = "Unreadable Item"

  static func item(at index: Int) -> String { "Item \(index + 1)" }
}

extension Variant {
  /// What the user picks it by.
  package var title: String {
    switch kind {
    case .text: "Text"
    case .integer: isBinding ? "Number" : "Whole Number"
    case .decimal: "Number"
    case .toggle: "Switch"
    case .choice(let choices): choices.count == 1 ? choices[0].title : "Choice"
    case .date: "Date"
    case .list: details.title ?? "List"
    case .table: details.title ?? tagTitle ?? "Table"
    case .raw: "JSON"
    }
  }

  private var tagTitle: String? {
    details.tags.first.map { Title.readable($0.value.plainText) }
  }
}

extension Setting {
  /// A value as the user would call it.
  package func label(for value: ConfigValue) -> String {
    if case .choice(let choices, _) = control {
      let own = value == .null ? SettingFact.notSet.text : value.plainText
      return (choices.first { $0.value == value }?.title ?? own).shortened(to: 60)
    }
    return value.list?.map(label).joined(separator: ", ") ?? Title.of(value)
  }

  /// The default as the user would call it, if there is one that is short and may be shown.
  package var defaultLabel: String? {
    guard !isSecret, let defaultValue, defaultValue.table == nil else { return nil }
    let text = label(for: defaultValue)
    return (1...60).contains(text.count) && !text.contains(where: \.isNewline) ? text : nil
  }
}
