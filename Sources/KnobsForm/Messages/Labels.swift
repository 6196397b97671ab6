import KnobsDescription
import KnobsDocument
import KnobsText

/// The titles that a form makes up.
enum GeneratedTitle {
  static var general: String { tr("General") }
  static var topLevel: String { tr("Top Level") }
  static var newKeys: String { tr("New Keys") }
  static var otherKeys: String { tr("Other Keys") }
  static var otherCommands: String { tr("Other Commands") }
  static var keptAsTheyAre: String { tr("Kept as They Are") }
  static var unreadableItem: String { tr("Unreadable Item") }
  static var resetInvalid: String { tr("Reset Invalid Values") }
  static var none: String { tr("None") }

  static func replaced(by key: String) -> String { tr("Replaced by \(key), and read while that is not set") }
  static func forEvery(_ block: String, topic: String) -> String { tr("\(topic) for Every \(block)") }
  static func item(at index: Int) -> String { tr("Item \(index + 1)") }
}

extension Variant {
  /// What the user picks it by.
  package var title: String {
    switch kind {
    case .text: tr("Text")
    case .integer: isEnforced ? tr("Number") : tr("Whole Number")
    case .decimal: tr("Number")
    case .toggle: tr("Switch")
    case .choice(let choices): choices.count == 1 ? choices[0].title : tr("Choice")
    case .date: tr("Date")
    case .list: details.title ?? tr("List")
    case .table: details.title ?? tagTitle ?? tr("Table")
    case .raw: "JSON"
    }
  }

  private var tagTitle: String? {
    details.tags.first.map { TitleFormatter.readable($0.value.plainText) }
  }
}

extension Setting {
  /// A value as the user would call it.
  package func label(for value: ConfigValue) -> String {
    if case .choice(let choices, _) = control {
      let own = value == .null ? SettingFact.notSet.text : value.plainText
      return (choices.first { $0.value == value }?.title ?? own).shortened(to: 60)
    }
    return value.list?.map(label).joined(separator: ", ") ?? TitleFormatter.of(value)
  }

  /// The default as the user would call it, if there is one that is short and may be shown.
  package var defaultLabel: String? {
    guard !isSecret, let defaultValue, defaultValue.table == nil else { return nil }
    let text = label(for: defaultValue)
    return (1...60).contains(text.count) && !text.contains(where: \.isNewline) ? text : nil
  }
}
