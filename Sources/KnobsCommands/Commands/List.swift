import KnobsDocument
import KnobsPrograms
import KnobsSession
import KnobsStore
import KnobsText

extension Command {
  static let list: Command = Command(
    name: "list", summary: tr("Print every setting, set or not"), needsManual: true
  ) { call in
    let resolver = call.source.resolver()
    let rows = call.rows.map { ListedSetting($0.setting, at: $0.key, in: call, by: resolver) }
    guard !call.arguments.has(.json) else {
      let lines = call.store.document.locations(of: rows.map(\.path)).map { call.store.messages.place(line: $0.line) }
      return try output(json: .list(zip(rows, lines).map { $0.json(ownLine: $1) }))
    }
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
  let path: ConfigPath
  let key: String
  private(set) var value: ConfigValue?
  private let call: Invocation
  private let resolver: Resolver?

  init(_ setting: any Setting, at key: ConfigPath, in call: Invocation, by resolver: Resolver?) {
    (self.setting, path, self.call) = (setting, key, call)
    self.resolver = key.lastIndex == nil ? resolver : nil
    self.key = call.store.messages.masker.masking(name: key.description)
    let own = setting.isSet ? call.store.model?.value(at: key) : nil
    // A key that is repeated, or has another name in the file, goes by the line that counts.
    let isChanged = setting.lineNotes.contains { $0.kind == .changes }
    let isOwnLine = own != nil && !isChanged && (own?.list == nil || setting.variant?.kind == .list)
    let isFromLine = setting.isSet || setting.isInherited || isChanged
    value = masked((isOwnLine ? own : isFromLine ? inForce.value ?? own : fallback) ?? setting.currentValue)
  }

  private var fallback: ConfigValue? { setting.description.defaultValue }
  private var inForce: EffectiveValue { EffectiveValue(of: path, in: call.source, by: resolver) { setting } }

  /// What a program prints for anyone is no secret.
  private func masked(_ value: ConfigValue?) -> ConfigValue? {
    let published = setting.description.fallback?.authority == .reported ? fallback : nil
    return value == published ? value : value.map { call.store.messages.masker.masking($0, at: path) }
  }

  var pair: String {
    guard let value else { return key }
    return "\(key) = \(value.isScalar ? value.description : value.excerpt)"
  }

  var remark: String {
    if let note = setting.lineNotes.first(where: { [.gives, .overrides, .changes].contains($0.kind) }) {
      return " (\(note.text))"
    }
    return switch setting.origin {
    case .file, .inherited: ""
    case _ where value == nil: " " + tr("(not set)")
    case .commentedOut: " " + tr("(commented out)")
    default: " " + tr("(default)")
    }
  }

  /// `ownLine` is where the file has the key, if it does.
  func json(ownLine: String) -> ConfigValue {
    let inForce = inForce
    let place =
      switch inForce.origin {
      case .file: ownLine
      case .line(let line): line.description
      case .byDefault: "default"
      }
    return .object([
      "key": .string(key),
      "title": .string(setting.title),
      "control": .string(setting.control.name),
      "set": .bool(setting.isSet),
      "value": value,
      "default": masked(fallback),
      "effective": masked(inForce.value),
      "origin": .string(place),
      "conditional": inForce.conditionalLine == nil ? nil : .bool(true),
      "description": setting.help.map(ConfigValue.string),
    ])
  }
}
