import KnobsGLib

/// What one program makes of rasi.
struct RasiDialect: Dialect {
  var kind: EditError.FileKind = .ini

  /// What a value looks like that needs no quotes, such as a colour or a distance, and one that refers to another.
  var expression: PCREPattern?
  var reference: PCREPattern?
  /// The keys whose values are strings, unless they refer to another.
  var quotedKeys: [String]

  private enum CodingKeys: String, CodingKey {
    case expression, reference
    case quotedKeys = "quoted_keys"
  }
}

extension ConfigFormat {
  init(name: String, dialect: RasiDialect) {
    self.init(name: name, traits: FormatTraits(isTextual: true, tableDepth: 2), syntax: RasiSyntax(dialect: dialect))
  }
}
