/// Finds the values of one document that something beside them names as secrets.
final class SecretNeighbours {
  private static let nameWords: Set<String> = ["name", "key", "env", "var", "variable", "header", "id"]
  private static let valueWords: Set<String> = ["value", "val", "default", "data", "content"]

  /// So many items before an option are looked through for its command.
  private static let reach: Int = 16

  private let document: ConfigDocument
  private let isSecret: (ConfigPath) -> Bool
  private lazy var values: ConfigValue = document.value
  private lazy var sharedWithSecrets: Set<ConfigPath> = findSharedWithSecrets()

  init(in document: ConfigDocument, isSecret: @escaping (ConfigPath) -> Bool) {
    self.document = document
    self.isSecret = isSecret
  }

  func nameSecret(at path: ConfigPath) -> Bool {
    switch path.steps.last {
    case .key(let key) where isValue(key, besideNameIn: path.parent): true
    case .index(let index) where isArgument(at: index, in: path.parent): true
    default: isDefinition(at: path) || isShared(path)
    }
  }

  /// False if only plain values have changed, and none that could name another.
  static func mayDiffer(_ old: ConfigValue, _ new: ConfigValue) -> Bool {
    ConfigValue.changedKeys(from: old, to: new).contains { key in
      old[key]?.isScalar != true || new[key]?.isScalar != true
        || nameWords.contains(key.lastKey?.lowercaseWordsOfKey.last ?? "")
    }
  }

  /// All values that it finds.
  var namedTexts: [[UInt8]] {
    var texts: [[UInt8]] = []
    document.root.walkWritten { path, node in
      guard let value = node.scalar, value.couldBeSecret, nameSecret(at: path) else { return }
      texts.append(Array(value.plainText.utf8))
    }
    return texts
  }

  /// As in `name: DB_PASSWORD` and `value: …`.
  private func isValue(_ key: String, besideNameIn place: ConfigPath) -> Bool {
    guard Self.valueWords.contains(key.lowercaseWordsOfKey.last ?? ""), let table = values[place]?.table else {
      return false
    }
    return table.prefix(Self.reach).contains { sibling in
      guard Self.nameWords.contains(sibling.key.lowercaseWordsOfKey.last ?? "") else { return false }
      return sibling.value.string.map(Self.namesSecret) == true
    }
  }

  /// As in `["--requirepass", "…"]`, `["mysql", "-p…"]` and `["DB_PASSWORD", "…"]`.
  private func isArgument(at index: Int, in place: ConfigPath) -> Bool {
    guard index > 0, let items = values[place]?.list, index < items.count, items[index].isScalar,
      let previous = items[index - 1].string
    else { return false }
    let own = items[index].plainText
    let (isOption, followsOption) = (own.hasPrefix("-"), previous.hasPrefix("-"))
    // In `["auth", "db"]`, the first is no name of the second.
    let isPair = items.count == 2 && (previous.utf8.contains(where: \.isUppercase) || previous == "password")
    if followsOption ? !own.hasPrefix("--") : isPair, Self.namesSecret(previous) { return true }
    guard isOption || followsOption else { return false }
    let before = items[max(0, index - Self.reach)..<index].map { ($0.string ?? "").prefix(100) + " " }.joined()
    let line = SourceText(before + own.prefix(100))
    let start = before.utf8.count - (isOption ? 0 : previous.prefix(100).utf8.count + 1)
    let secret = PasswordOptions.secret(ofOptionAt: start, in: line, limit: line.count)
    return secret.map { $0.upperBound > before.utf8.count } == true
  }

  /// As in `set $password …` and `proxy_set_header Authorization …`. ``SecretScanner`` finds it after a plainer name.
  private func isDefinition(at path: ConfigPath) -> Bool {
    guard let key = path.keys.last, key == "set" || key.hasSuffix("_header") || key.hasSuffix("_param"),
      let words = values[path]?.string?.split(maxSplits: 1, whereSeparator: \.isWhitespace), words.count == 2
    else { return false }
    let name = words[0].filter { !"$\"'".contains($0) }
    let isPlain = name == words[0] && name.contains { "_-".contains($0) }
    let isNoText = words[1].hasPrefix("$") || words[1].allSatisfy("\"'".contains)
    return !isPlain && !isNoText && Self.namesSecret(name)
  }

  private static func namesSecret(_ text: String) -> Bool {
    guard text.utf8.count < 100, text.utf8.allSatisfy(\.isDottedKey) else { return false }
    return [.secret, .secretUnlessPath].contains(SecretNames.secrecy(of: ConfigPath([.key(text)])))
  }

  private func isShared(_ path: ConfigPath) -> Bool {
    guard document.root.hasReferences, !sharedWithSecrets.isEmpty else { return false }
    return path.steps.indices.contains { sharedWithSecrets.contains(ConfigPath(path.steps[...$0])) }
  }

  /// The places of each YAML anchor and its aliases, where one of them is a secret or a table of secrets.
  private func findSharedWithSecrets() -> Set<ConfigPath> {
    var places: [ObjectIdentifier: [ConfigPath]] = [:]
    document.root.walkWritten { path, node in
      guard let anchor = node.alias?.target ?? (node.lastReference == nil ? nil : node) else { return }
      places[ObjectIdentifier(anchor), default: []].append(path)
    }
    func holdsSecret(_ path: ConfigPath) -> Bool {
      isSecret(path) || isSecret(path.appending(.key("_")))
        || path.lastKey.map { isValue($0, besideNameIn: path.parent) } == true
    }
    return Set(places.values.filter { $0.contains(where: holdsSecret) }.joined())
  }
}
