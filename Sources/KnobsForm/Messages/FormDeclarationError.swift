import KnobsDocument

/// What is wrong with a form. It is meant for the app's author, and so is not translated.
package enum FormDeclarationError: Message {
  case unknownKey(String, row: String)
  case unusableFormerKey(String, row: String)

  case itemsInTextualFormat(ConfigPath)
  case needsDefaults(type: String)

  package var text: String {
    switch self {
    case .itemsInTextualFormat(let key):
      "\(key) is a list of structs, which a file of this format cannot hold; use TOML, JSON or YAML"
    case .needsDefaults(let type):
      "conform \(type) to HasDefaults; otherwise each one that users have saved is withheld once it gains a field"
    case .unknownKey(let key, let row):
      "the row \"\(row)\" is given the key \"\(key)\", which its struct does not have"
    case .unusableFormerKey(let key, let row):
      "the row \"\(row)\" cannot have the former key \"\(key)\": both must be single keys"
    }
  }
}
