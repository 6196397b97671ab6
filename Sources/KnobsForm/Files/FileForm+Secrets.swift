import KnobsDocument

extension FileForm {
  /// Whether text at this path is a secret that is not to be shown.
  package func hidesValue(at path: ConfigPath) -> Bool {
    guard masksSecrets else { return false }
    guard !Secrets.isSecret(path) else { return true }
    guard hasSchema else { return false }
    let found = path.steps.reduce([shapes.root]) { outer, step in
      outer.flatMap(\.variants).filter(\.isContainer).prefix(8).map { shapes.shape(of: step, in: $0).shape }
    }
    return found.contains(where: \.isSecret)
  }

  /// A value with dots for the secrets in it.
  package func masking(_ value: ConfigValue, at path: ConfigPath) -> ConfigValue {
    guard masksSecrets else { return value }
    return value.masked(at: path, where: hidesValue)
  }
}

extension ConfigValue {
  package func masked(at path: ConfigPath, where isSecret: (ConfigPath) -> Bool) -> ConfigValue {
    switch self {
    case .table(let table):
      .table(ConfigTable(table.map { ($0.key, $0.value.masked(at: path.appending(.key($0.key)), where: isSecret)) }))
    case .list(let items): .list(items.enumerated().map { $1.masked(at: path.appending(.index($0)), where: isSecret) })
    case .string(let text) where !text.isEmpty: isSecret(path) ? .string(Secrets.mask) : self
    case .number: isSecret(path) ? .string(Secrets.mask) : self
    default: self
    }
  }
}

extension FileSetting {
  /// What a list or a table holds, in a few words.
  package var summary: String {
    func brief(_ value: ConfigValue, at step: ConfigPath.Step) -> String {
      guard value.isScalar else { return value.list == nil ? "{…}" : "[…]" }
      return String((source?.masking(value, at: path.appending(step)) ?? value).plainText.prefix(40))
    }
    if let items = contents?.list {
      let count = items.isEmpty ? "No items" : items.count == 1 ? "1 item" : "\(items.count) items"
      guard items.first?.isScalar == true else { return count }
      return count + ": " + items.prefix(12).enumerated().map { brief($1, at: .index($0)) }.joined(separator: ", ")
    }
    guard let table = held?.table else { return "" }
    let pairs = table.prefix(8).filter { variant.tags[$0.key] == nil }.map {
      "\($0.key): \(brief($0.value, at: .key($0.key)))"
    }
    return pairs.isEmpty ? "Nothing set" : pairs.joined(separator: ", ")
  }
}
