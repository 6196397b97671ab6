/// The syntax of a config file.
package enum ConfigFormat: String, CaseIterable, Sendable {
  case toml

  var syntax: any Syntax {
    switch self {
    case .toml: TOMLSyntax()
    }
  }
}
