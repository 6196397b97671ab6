import KnobsGLib

/// A format that is made of one of the scanners, and the table that configures it.
extension ConfigFormat {
  private struct Head: Decodable {
    enum Scanner: String, Codable, CaseIterable {
      case ini, braces, commands, shell
    }

    let scanner: Scanner
    let reader: String?
  }

  private static let headKeys: [String] = ["scanner", "reader"]

  /// What a dialect of INI has where it says nothing, and that is not empty.
  private static let iniDefaults: ConfigValue = .table(
    ConfigTable([("comments", .string("#")), ("separators", .string("=")), ("assignment", .string("="))]))

  /// `program` stands for the reader in messages, unless the table names that.
  package init(name: String, program: String, dialect table: ConfigValue) throws(ValueProblem) {
    guard let keys = table.table else { throw ValueProblem(at: .root, ValueTypeError.table) }
    let head: Head = try ConfigDecoder.decodeStrictly(
      .table(ConfigTable(omittingNil: Self.headKeys.map { ($0, keys[$0]) })))
    let rest = ConfigValue.table(
      ConfigTable(keys.filter { !Self.headKeys.contains($0.key) }.map { ($0.key, $0.value) }))
    let kind = EditError.FileKind.of(program: head.reader ?? program)
    switch head.scanner {
    case .ini:
      var dialect: INIDialect = try ConfigDecoder.decodeStrictly(rest.laid(over: Self.iniDefaults))
      dialect.kind = kind
      self.init(name: name, dialect: dialect)
    case .braces:
      var dialect: BraceDialect = try ConfigDecoder.decodeStrictly(rest)
      dialect.kind = kind
      self.init(name: name, dialect: dialect)
    case .commands:
      var dialect: SetCommandDialect = try ConfigDecoder.decodeStrictly(rest)
      dialect.kind = kind
      self.init(name: name, dialect: dialect)
    case .shell:
      var dialect: ShellDialect = try ConfigDecoder.decodeStrictly(rest)
      dialect.kind = kind
      self.init(name: name, dialect: dialect)
    }
  }
}

extension ConfigValue {
  /// Tables merge by key, and all else replaces what `base` has.
  package func laid(over base: ConfigValue?) -> ConfigValue {
    guard let table, var merged = base?.table else { return self }
    for (key, value) in table { merged[key] = value.laid(over: merged[key]) }
    return .table(merged)
  }
}

extension Decodable where Self: PCREPattern {
  /// In it, `^` and `$` match at each line, and only a line feed ends one, as for the programs.
  package init(from decoder: any Decoder) throws {
    let text = try String(from: decoder)
    let isMissing = try decoder.singleValueContainer().decodeNil()
    guard !isMissing, let expression = PCREPattern("(*LF)(?m)" + text) as? Self else {
      throw DialectError.badExpression
    }
    self = expression
  }
}

extension PCREPattern: Decodable {}
