/// The members of the INI family: each is a dialect, and a test of content.
extension ConfigFormat {
  package static let ini: ConfigFormat = ConfigFormat(
    name: "ini",
    dialect: INIDialect(
      kind: .ini, commentMarks: ["#", ";"], separator: .equalsOrColon,
      values: .optionallyQuoted, continuation: .indented, flagValue: "true",
      hasTrailingComments: true, allowsKeysAboveSections: true, hasUnknownReader: true),
    confidence: { $0.looksLikeINI ? .possible : nil })

  package static let git: ConfigFormat = ConfigFormat(
    name: "git",
    dialect: INIDialect(
      kind: .git, commentMarks: ["#", ";"], sections: .git, values: .git,
      keyNames: .ignoringCase, sectionNames: .ignoringCase,
      flagValue: "true", assignment: " = ", indent: "\t"))

  package static let keyfile: ConfigFormat = ConfigFormat(
    name: "keyfile",
    dialect: INIDialect(kind: .keyfile, values: .escaped, hasOnePairOfWords: true),
    confidence: { $0.activeLines.first?.elementsEqual("[Desktop Entry]".utf8) == true ? .strong : nil })

  package static let systemd: ConfigFormat = ConfigFormat(
    name: "systemd",
    dialect: INIDialect(kind: .systemd, commentMarks: ["#", ";"], values: .literal, continuation: .backslash),
    confidence: { $0.hasLine("[Unit]") || $0.hasLine("[Service]") ? .strong : nil })

  package static let env: ConfigFormat = ConfigFormat(
    name: "env",
    dialect: INIDialect(kind: .env, sections: .none, values: .dotenv),
    confidence: { sample in
      guard !sample.hasHeaders, !sample.isMostlyWords else { return nil }
      return sample.count(.variable) > sample.count(.assignment) ? .likely : nil
    })

  package static let spaced: ConfigFormat = ConfigFormat(
    name: "spaced",
    dialect: INIDialect(
      kind: .spaced, sections: .none, separator: .blank,
      values: .optionallyQuoted, flagValue: "", hasUnknownReader: true, assignment: " "),
    confidence: { !$0.hasHeaders && $0.isMostlyWords ? .likely : nil })

  init(name: String, dialect: INIDialect, confidence: @escaping ContentTest = { _ in nil }) {
    let syntax = INISyntax(dialect: dialect)
    self.init(name: name, traits: dialect.traits, syntax: syntax, confidence: confidence)
  }
}
