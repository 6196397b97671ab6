import KnobsDocument
import KnobsPrograms
import KnobsSession
import KnobsStore
import KnobsText

extension Command {
  static let explain: Command = Command(
    name: "explain", operands: [.key], summary: tr("Print a setting's help, its default and each line that sets it"),
    takesMissingFile: true, needsManual: true
  ) { call in
    let key = try call.key() ?? .root
    let explanation = try SettingExplanation(of: key, in: call)
    if call.arguments.has(.json) { try output(json: explanation.json) } else { try output(lines: explanation.lines) }
  }
}

/// All that is known of one setting, with secrets hidden.
@MainActor
private struct SettingExplanation {
  private struct Place {
    let file: String
    /// Nil in a source that is no file.
    let line: Int?
    /// Nil for a command that unsets it or works it out.
    let value: ConfigValue?
    let counts: Bool
    var isConditional: Bool = false
  }

  private let key: ConfigPath
  private let setting: any Setting
  private let fallback: ConfigValue?
  private var places: [Place] = []

  init(of key: ConfigPath, in call: Invocation) throws(StoreError) {
    let (store, masker) = (call.store, call.store.messages.masker)
    self.key = key
    let resolver = key.lastIndex == nil ? call.source.resolver(about: key) : nil
    setting = try call.source.setting(at: key)
    fallback = setting.description.defaultValue.map { masker.masking($0, at: key) }
    if let resolution = resolver?.resolve(key) {
      func place(of line: Resolution.Line, counts: Bool, isConditional: Bool) -> Place {
        let value = line.value.map { masker.masking($0, at: key) }
        return Place(
          file: line.place.path, line: line.place.number, value: value, counts: counts, isConditional: isConditional)
      }
      places = zip(resolution.lines, resolution.counting).map { place(of: $0, counts: $1, isConditional: false) }
      places += resolution.conditional.map { place(of: $0, counts: false, isConditional: true) }
    }
    for warning in resolver?.warnings ?? [] { call.warn(warning) }
    if places.isEmpty, let value = store.document.value[key] {
      let line = store.backend.isFile ? store.document.location(of: key).line : nil
      let file = store.backend.isFile ? store.backend.path : store.backend.name
      places = [Place(file: file, line: line, value: masker.masking(value, at: key), counts: true)]
    }
    guard setting.help == nil, fallback == nil, places.isEmpty, setting.provenance != .declared else { return }
    let unknown = store.model?.warning(about: key)
    throw unknown.map { store.messages.error($0) } ?? call.source.error(forMissing: key)
  }

  private var choices: [ConfigValue] {
    switch setting.control {
    case .choice(let choices, _): choices.map(\.value)
    default: setting.description.suggestions.map(ConfigValue.string)
    }
  }

  var lines: [String] {
    var facts: [String] = []
    if let fallback { facts.append(SettingFact.hasDefault(fallback.plainText).text) }
    if !choices.isEmpty { facts.append(tr("Choices: \(choices.map(\.plainText).joined(separator: ", "))")) }
    facts += places.map { place in
      let remark = place.isConditional ? tr("(under a condition)") : place.counts ? nil : tr("(overridden)")
      let value = place.value?.excerpt ?? tr("(no value)")
      return [place.file + (place.line.map { ":\($0):" } ?? ":"), value, remark].compactMap { $0 }.joined(
        separator: " ")
    }
    facts += setting.lineNotes.filter { $0.line == 0 }.map(\.text)
    if setting.description.isLocked { facts.append(SettingFact.locked.text) }
    if places.isEmpty { facts.append(SettingFact.notSet.text) }
    let help = setting.help.map { $0.lines.flatMap(Self.wrapped) + [""] } ?? []
    return ["\(key.shown): \(setting.title)", ""] + help + facts
  }

  var json: ConfigValue {
    let places = places.map { place in
      ConfigValue.object([
        "file": .string(place.file), "line": place.line.map { .integer($0) }, "value": place.value,
        "wins": .bool(place.counts),
        "conditional": place.isConditional ? .bool(true) : nil,
      ])
    }
    return .object([
      "key": .string(key.shown), "title": .string(setting.title),
      "description": setting.help.map(ConfigValue.string), "default": fallback,
      "choices": .list(choices), "places": .list(places),
    ])
  }

  private static func wrapped(_ paragraph: String) -> [String] {
    paragraph.split(separator: " ").reduce(into: [""]) { lines, word in
      let last = lines.removeLast()
      if last.isEmpty {
        lines.append(String(word))
      } else {
        lines += last.count + word.count < 80 ? [last + " " + word] : [last, String(word)]
      }
    }
  }
}
