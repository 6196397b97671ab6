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
      let lines = call.store.document.locations(of: rows.map(\.path)).map { "\(call.store.backend.path):\($0.line)" }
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
  let value: ConfigValue?
  let fallback: ConfigValue?
  let effective: ConfigValue?
  let origin: EffectiveValue.Origin
  let isConditional: Bool

  init(_ setting: any Setting, at key: ConfigPath, in call: Invocation, by resolver: Resolver?) {
    let masker = call.store.messages.masker
    let inForce = EffectiveValue(of: key, in: call.source, by: key.lastIndex == nil ? resolver : nil) { setting }
    let own = setting.isSet ? call.store.model?.value(at: key) : nil
    let fallback = setting.description.defaultValue
    // A key that is repeated, or has another name in the file, goes by the line that counts.
    let isChanged = setting.lineNotes.contains { $0.kind == .changes }
    let isOwnLine = own != nil && !isChanged && (own?.list == nil || setting.variant?.kind == .list)
    let isFromLine = setting.isSet || setting.isInherited || isChanged
    let value = (isOwnLine ? own : isFromLine ? inForce.value ?? own : fallback) ?? setting.currentValue
    (self.setting, path, origin) = (setting, key, inForce.origin)
    isConditional = inForce.conditionalLine != nil
    self.key = masker.masking(name: key.description)
    // What a program prints for anyone is no secret.
    let published = setting.description.fallback?.authority == .reported ? fallback : nil
    func masked(_ value: ConfigValue?) -> ConfigValue? {
      value == published ? value : value.map { masker.masking($0, at: key) }
    }
    (self.value, self.fallback, effective) = (masked(value), masked(fallback), masked(inForce.value))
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
    let place =
      switch origin {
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
      "default": fallback,
      "effective": effective,
      "origin": .string(place),
      "conditional": isConditional ? .bool(true) : nil,
      "description": setting.help.map(ConfigValue.string),
    ])
  }
}
