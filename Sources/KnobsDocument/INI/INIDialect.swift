/// How one member of the INI family differs from the others.
struct INIDialect {
  enum Sections {
    case none
    /// `[any name]`
    case flat
    /// `[name]` and `[name "subsection"]`, where names ignore case.
    case git
  }

  enum Separator {
    case equals
    /// `=`, or a colon with a blank after it.
    case equalsOrColon
    case blank
  }

  enum Values {
    /// Quotes around the whole value are not part of it.
    case optionallyQuoted
    /// Quotes anywhere, backslash escapes, and a comment from any unquoted mark.
    case git
    /// `\s`, `\n`, `\t`, `\r` and `\\`.
    case escaped
    /// Nothing is special.
    case literal
    /// Single and double quotes as a shell has them.
    case shell
  }

  enum Continuation {
    case none
    /// By lines that are indented more than the key.
    case indented
    /// By a backslash at the end of the line, which stands for a space.
    case backslash
  }

  let name: String
  var commentMarks: [String] = ["#"]
  var sections: Sections = .flat
  var separator: Separator = .equals
  var values: Values
  var continuation: Continuation = .none

  /// What a key without a separator reads as; nil where that is not a setting.
  var flagValue: String?

  /// Whether a comment mark with a blank on both sides ends a value.
  var hasTrailingComments: Bool = false

  /// How a new line is written in a file that has no example.
  var assignment: String = "="
  var indent: String = ""

  static let ini: INIDialect = INIDialect(
    name: "an INI file", commentMarks: ["#", ";"], separator: .equalsOrColon, values: .optionallyQuoted,
    continuation: .indented, flagValue: "true", hasTrailingComments: true)
  static let git: INIDialect = INIDialect(
    name: "a git config", commentMarks: ["#", ";"], sections: .git, values: .git, flagValue: "true", assignment: " = ",
    indent: "\t")
  static let keyfile: INIDialect = INIDialect(name: "a key file", values: .escaped)
  static let systemd: INIDialect = INIDialect(
    name: "a systemd file", commentMarks: ["#", ";"], values: .literal, continuation: .backslash)
  static let env: INIDialect = INIDialect(name: "an env file", sections: .none, values: .shell)
  static let spaced: INIDialect = INIDialect(
    name: "a file of key and value lines", sections: .none, separator: .blank, values: .optionallyQuoted, flagValue: "",
    assignment: " ")
}
