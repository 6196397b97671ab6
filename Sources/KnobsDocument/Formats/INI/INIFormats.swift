/// The formats of keys and values that belong to no program. Those of programs are in the catalogue.
extension ConfigFormat {
  /// `key = value`, for a reader that is not known.
  package static let ini: ConfigFormat = {
    var dialect = INIDialect.general.withUnknownReader
    dialect.names.prefixes = ["export "]
    dialect.listsRepeatedSections = true
    return ConfigFormat(name: "ini", dialect: dialect)
  }()

  /// `key value`, for a reader that is not known.
  package static let spaced: ConfigFormat = ConfigFormat(name: "spaced", dialect: .spaced.withUnknownReader)

  /// This format as the user or a profile names it, and not as Knobs has come upon it.
  package var vouchedFor: ConfigFormat {
    guard var dialect = (syntax as? INISyntax)?.dialect, dialect.hasUnknownReader else { return self }
    dialect.isVouchedFor = true
    return ConfigFormat(name: name, dialect: dialect)
  }

  init(name: String, dialect: INIDialect) {
    let lines = INISyntax(dialect: dialect)
    let syntax: any FormatSyntax = dialect.sections == .keywords ? KeywordBlockSyntax(lines: lines) : lines
    self.init(name: name, traits: dialect.traits, syntax: syntax)
  }
}

/// Apps have their users' data in these two, so what they read may not change: see ``StoredAppFileFormats``.
extension INIDialect {
  static let general: INIDialect = INIDialect(
    kind: .ini, comments: "#;", continuation: .indented, allowsKeysAboveSections: true, takesColonAndBlank: true,
    repeats: .list, flagValue: "true",
    quoting: Quoting(placement: .optional, comments: "#;", commentStart: .betweenBlanks, quotes: plainQuotes))

  static let spaced: INIDialect = INIDialect(
    kind: .spaced, sections: .none, separators: " ", repeats: .list, flagValue: "",
    quoting: Quoting(placement: .optional, bare: QuoteStyle(exceptions: #"\A\z"#), quotes: plainQuotes), assignment: " "
  )

  private static let plainQuotes: [QuoteStyle] = [QuoteStyle(mark: "\""), QuoteStyle(mark: "'")]

  fileprivate var withUnknownReader: INIDialect {
    var dialect = self
    dialect.hasUnknownReader = true
    return dialect
  }
}
