import KnobsDocument
import KnobsSession
import KnobsStore
import KnobsText

extension Command {
  static let list: Command = Command(
    name: "list", summary: tr("Print every setting, set or not"), needsManual: true
  ) { call in
    let rows = call.rows.map { ListedSetting($0.setting, at: $0.key, in: call) }
    guard !call.arguments.has(.json) else { return try output(json: .list(rows.map(\.json))) }
    let pairs = rows.map(\.pair)
    let width = pairs.map(\.count).filter { $0 <= 50 }.max() ?? 0
    let lines = zip(pairs, rows).map { pair, row in
      let padding = String(repeating: " ", count: max(0, width - pair.count))
      return "\(pair)\(padding)  # \(row.setting.title)\(row.remark)"
    }
    try output(lines: lines)
  }
}

/// A setting with its values as the file would spell them, and with secrets hidden.
@MainActor
private struct ListedSetting {
  let setting: any Setting
  let key: String
  let value: ConfigValue?
  let fallback: ConfigValue?

  init(_ setting: any Setting, at key: ConfigPath, in call: Invocation) {
    self.setting = setting
    self.key = call.store.messages.masker.masking(name: key.description)
    let fallback = setting.description.defaultValue
    let value = (setting.isSet ? call.source.value(at: key) : fallback) ?? setting.currentValue
    self.value = value.map { call.store.messages.masker.masking($0, at: key) }
    self.fallback = fallback.map { call.store.messages.masker.masking($0, at: key) }
  }

  var pair: String {
    guard let value else { return key }
    return "\(key) = \(value.isScalar ? value.description : value.excerpt)"
  }

  var remark: String {
    switch setting.origin {
    case .file: ""
    case _ where value == nil: " " + tr("(not set)")
    case .commentedOut: " " + tr("(commented out)")
    default: " " + tr("(default)")
    }
  }

  var json: ConfigValue {
    .object([
      "key": .string(key),
      "title": .string(setting.title),
      "control": .string(setting.control.name),
      "set": .bool(setting.isSet),
      "value": value,
      "default": fallback,
      "description": setting.help.map(ConfigValue.string),
    ])
  }
}
