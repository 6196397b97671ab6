import KnobsGLib

/// A format that is made of one of the scanners, and the table that configures it.
extension ConfigFormat {
  private struct Head: Decodable {
    enum Scanner: String, Codable, CaseIterable {
      case ini, braces, commands, shell, hyprlang, kdl, rasi, libconfig
      case spaJSON = "spa-json"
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
    func dialect<Table: Dialect>(_ type: Table.Type, over defaults: ConfigValue? = nil) throws(ValueProblem) -> Table {
      var dialect: Table = try ConfigDecoder.decodeStrictly(rest.laid(over: defaults))
      dialect.kind = kind
      return dialect
    }
    switch head.scanner {
    case .ini: self.init(name: name, dialect: try dialect(INIDialect.self, over: Self.iniDefaults))
    case .braces: self.init(name: name, dialect: try dialect(BraceDialect.self))
    case .commands: self.init(name: name, dialect: try dialect(SetCommandDialect.self))
    case .shell: self.init(name: name, dialect: try dialect(ShellDialect.self))
    case .hyprlang: self.init(name: name, dialect: try dialect(HyprlangDialect.self))
    case .kdl: self.init(name: name, dialect: try dialect(KDLDialect.self))
    case .rasi: self.init(name: name, dialect: try dialect(RasiDialect.self))
    case .libconfig: self.init(name: name, dialect: try dialect(LibconfigSyntax.self))
    case .spaJSON: self.init(name: name, dialect: try dialect(SPAJSONSyntax.self))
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
