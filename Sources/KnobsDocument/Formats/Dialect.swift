/// The table of a catalogue entry that configures one of the scanners. docs/dialects.md explains each key.
protocol Dialect: Decodable, Sendable {
  /// Who reads the file, for messages.
  var kind: EditError.FileKind { get set }
}

extension Dialect {
  func refusal(_ limit: EditError.Limit) -> DocumentError { DocumentError(.beyond(kind, limit)) }

  /// A value as a format has it in which all is text, and a list is a key that is repeated.
  func text(of value: ConfigValue, over old: ConfigValue?, words: TruthWords, keepsListOfOneBlock: Bool = false)
    throws(DocumentError) -> ConfigValue
  {
    guard value != .null else { throw refusal(.null) }
    guard !value.isScalar else { return words.text(of: value, over: old) }
    if let items = value.list {
      guard !items.isEmpty, items.allSatisfy({ $0.list == nil }) else { throw refusal(.nestedList) }
      if items.count == 1, items[0].table == nil || !keepsListOfOneBlock {
        return try text(of: items[0], over: old, words: words)
      }
    }
    return try value.mappingMembers { (step, member) throws(DocumentError) in
      try text(of: member, over: old?[step], words: words, keepsListOfOneBlock: keepsListOfOneBlock)
    }
  }

  /// The same for a format that has numbers and truth values, but no dates.
  func typed(_ value: ConfigValue, hasNull: Bool) throws(DocumentError) -> ConfigValue {
    try value.mappingScalars { (scalar) throws(DocumentError) in
      if scalar == .null, !hasNull { throw refusal(.null) }
      if scalar.number?.isFinite == false { throw refusal(.text(scalar.plainText)) }
      if case .date(let text) = scalar { return .string(text) }
      return scalar
    }
  }
}
