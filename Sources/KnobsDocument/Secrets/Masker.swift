/// Hides secrets. Whatever Knobs shows of a file, as a value, as prose or as lines of text, has passed through here.
package final class Masker {
  let format: ConfigFormat

  /// Nil if secrets are shown.
  let isSecret: ((ConfigPath) -> Bool)?

  /// `isSecret` tells by its path whether a whole value is one.
  package init(format: ConfigFormat, isSecret: ((ConfigPath) -> Bool)?) {
    self.format = format
    self.isSecret = isSecret
  }

  /// For the messages of this module, which are made where no model is known.
  static var byNames: Masker { Masker(format: .json, isSecret: Secrets.isSecret) }

  package var isOn: Bool { isSecret != nil }

  /// Whether any value at this path is a secret.
  package func hidesAll(at path: ConfigPath) -> Bool { isSecret?(path) == true }

  /// Whether the value at a path is a secret, or has one inside its text.
  package func hides(_ value: ConfigValue?, at path: ConfigPath) -> Bool {
    if hidesAll(at: path) { return true }
    return value?.string.map { !secrets(in: SourceText($0), as: .value).isEmpty } == true
  }

  /// The value with dots for the secrets in it.
  package func masking(_ value: ConfigValue, at path: ConfigPath) -> ConfigValue {
    guard let isSecret else { return value }
    guard value.isScalar else {
      let masked = value.mappingMembers { masking($1, at: path.appending($0)) }
      guard let table = masked.table else { return masked }
      return .table(ConfigTable(table.map { (masking(name: $0.key), $0.value) }))
    }
    guard value.couldBeSecret else { return value }
    if isSecret(path) { return .string(Secrets.mask) }
    return value.string.map { .string(masking(name: $0)) } ?? value
  }

  /// A key or a title, which may be an address with a password.
  package func masking(name: String) -> String {
    masking(name, as: .value)
  }

  /// A comment, or a line that is no setting.
  package func masking(prose: String) -> String {
    masking(prose, as: kindOfLines)
  }

  var kindOfLines: SecretSpotter.Kind { .lines(separatedByBlanks: format.traits.separatesByBlanks) }

  func secrets(in text: SourceText, within range: Range<Int>? = nil, as kind: SecretSpotter.Kind) -> [Range<Int>] {
    guard let isSecret else { return [] }
    return SecretSpotter(text: text, kind: kind, isSecret: isSecret).secrets(in: range ?? 0..<text.count)
  }

  private func masking(_ string: String, as kind: SecretSpotter.Kind) -> String {
    let text = SourceText(string)
    let found = secrets(in: text, as: kind)
    return found.isEmpty ? string : text.applying(found.map { Splice($0, Secrets.mask) }).wholeString
  }
}

extension ConfigValue {
  /// Whether it tells more than that something is on, off or not set.
  var couldBeSecret: Bool {
    switch self {
    case .string(let text): !text.isEmpty && !SwitchWord.isSwitch(text)
    case .number, .date: true
    case .null, .bool, .list, .table: false
    }
  }
}
