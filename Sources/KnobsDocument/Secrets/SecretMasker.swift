/// Hides secrets. Whatever Knobs shows of a file, as a value, as prose or as lines of text, has passed through here.
package final class SecretMasker {
  let format: ConfigFormat

  /// Nil if secrets are shown.
  private let isSecret: ((ConfigPath) -> Bool)?
  private var neighbours: SecretNeighbours?
  /// Values that another version of the file has as secrets.
  private var knownSecrets: Set<[UInt8]> = []

  /// `isSecret` tells by its path whether a whole value is one.
  package init(format: ConfigFormat, isSecret: ((ConfigPath) -> Bool)?) {
    self.format = format
    self.isSecret = isSecret
  }

  /// For messages that are made where no model knows the values.
  package static var byNames: SecretMasker { SecretMasker(format: .json, isSecret: SecretNames.isSecret) }

  package var isOn: Bool { isSecret != nil }

  /// From now on, paths are those of this document, in which a value's neighbours may name it as a secret.
  package func follow(_ document: ConfigDocument?) {
    guard let isSecret else { return }
    neighbours = document.map { SecretNeighbours(in: $0, isSecret: isSecret) }
  }

  /// A masker with the same rules for another version of the file.
  package func following(_ document: ConfigDocument?) -> SecretMasker {
    let other = SecretMasker(format: format, isSecret: isSecret)
    other.follow(document)
    other.knownSecrets = knownSecrets
    return other
  }

  /// A masker for two versions, of which one may lack the neighbour that names a value as a secret in the other.
  package func comparing(_ old: ConfigDocument?, _ new: ConfigDocument?) -> SecretMasker {
    guard let isSecret, let old, let new, SecretNeighbours.mayDiffer(old.value, new.value) else { return self }
    let other = SecretMasker(format: format, isSecret: isSecret)
    other.knownSecrets = Set([old, new].flatMap { SecretNeighbours(in: $0, isSecret: isSecret).namedTexts })
    return other
  }

  /// Whether any value at this path is a secret.
  package func hidesAll(at path: ConfigPath) -> Bool {
    isSecret?(path) == true || neighbours?.nameSecret(at: path) == true
  }

  /// Whether the value at a path is a secret, or has one inside its text. A word for on or off is none.
  package func hides(_ value: ConfigValue?, at path: ConfigPath) -> Bool {
    guard let value, value.isScalar, value.bool == nil else { return hidesAll(at: path) }
    guard let text = value.string else { return hidesWhole(value.plainText.utf8, at: path) }
    guard !BooleanWord.isSwitch(text) else { return false }
    return hidesWhole(text.utf8, at: path) || !secrets(in: SourceText(text), as: .value).isEmpty
  }

  /// Whether all of a text is a secret. Where the name of its key leaves that open, its look decides.
  func hidesWhole(_ text: some Collection<UInt8>, at path: ConfigPath) -> Bool {
    if hidesAll(at: path) || (!knownSecrets.isEmpty && knownSecrets.contains(Array(text))) { return true }
    guard isOn, !Self.isPath(text) else { return false }
    return switch SecretNames.secrecy(of: path) {
    case .secretUnlessPath: true
    case .doubtful: SecretPatterns.looksRandom(text)
    case .secret, .harmless: false
    }
  }

  private static func isPath(_ text: some Collection<UInt8>) -> Bool {
    let isEncoded = text.count >= 32 && !text.contains { $0.isOne(of: "._-") } && SecretPatterns.looksRandom(text)
    let hasEnding = [".pem", ".key", ".crt", ".p12", ".pfx", ".pub"].contains { text.suffix(4).elementsEqual($0.utf8) }
    let starts = ["/", "~/", "./", "../", "$", "%", "id_rsa", "id_e"]
    return hasEnding || (!isEncoded && starts.contains { text.starts(with: $0.utf8) })
  }

  /// The value with dots for the secrets in it.
  package func masking(_ value: ConfigValue, at path: ConfigPath) -> ConfigValue {
    guard isOn else { return value }
    guard value.isScalar else {
      let masked = value.mappingMembers { masking($1, at: path.appending($0)) }
      guard let table = masked.table else { return masked }
      return .table(ConfigTable(table.map { (masking(name: $0.key), $0.value) }))
    }
    guard value.couldBeSecret else { return value }
    if hidesWhole(value.plainText.utf8, at: path) { return .string(SecretNames.mask) }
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

  var kindOfLines: SecretScanner.Kind { .lines(separatedByBlanks: format.traits.separatesByBlanks) }

  func secrets(in text: SourceText, within range: Range<Int>? = nil, as kind: SecretScanner.Kind) -> [Range<Int>] {
    guard isOn else { return [] }
    let spotter = SecretScanner(text: text, kind: kind) { self.hidesWhole($1, at: $0) }
    return spotter.secrets(in: range ?? 0..<text.count)
  }

  private func masking(_ string: String, as kind: SecretScanner.Kind) -> String {
    let text = SourceText(string)
    let found = secrets(in: text, as: kind)
    return found.isEmpty ? string : text.applying(found.map { Splice($0, SecretNames.mask) }).wholeString
  }
}

extension ConfigValue {
  /// Whether it tells more than that something is on, off or not set.
  var couldBeSecret: Bool {
    switch self {
    case .string(let text): !text.isEmpty && !BooleanWord.isSwitch(text)
    case .number, .date: true
    case .null, .bool, .list, .table: false
    }
  }
}
