/// Why an edit cannot be made.
package enum EditFault: Message {
  // In any tree of values.
  case rootCannotGo
  case notATable(ConfigPath, ValueType, key: String)
  case notAList(ConfigPath, ValueType)
  case noSuchKey(in: ConfigPath, String)
  case keyExists(in: ConfigPath, String)
  case noSuchItem(in: ConfigPath, index: Int, count: Int)
  case itemsHaveNoNames(ConfigPath)

  // In any text.
  case rootCannotBecome(ValueType)
  case stubbornRepetition(ConfigPath)
  case sideEffect(ConfigPath)

  // In JSON and TOML.
  case notFinite
  case noNullInTOML
  case beyond64Bits

  // In YAML.
  case insideAlias(ConfigPath, anchor: String)
  case inherited(ConfigPath)
  case anchorInUse(ConfigPath, anchor: String, line: Int)
  case explicitKey(ConfigPath)
  case pairWithoutBraces(ConfigPath)
  case replacesDocuments
  case changesDocuments

  // In the INI family.
  case itemIsNotPlain
  case mixedDollars
  case beyond(FileKind, Limit)

  /// What a member of the INI family is called in a message.
  package enum FileKind: String, Sendable {
    case ini = "an INI file"
    case git = "a git config"
    case keyfile = "a key file"
    case systemd = "a systemd file"
    case env = "an env file"
    case spaced = "a file of key and value lines"
  }

  /// What such a file cannot hold.
  package enum Limit: Hashable, Sendable {
    case null, nestedList, nesting, sections, lineEnd, outerBlanks
    case keyOutsideSections(String)
    case key(String)
    case header(String)
    case text(String)
  }

  package var text: String {
    switch self {
    case .rootCannotGo: "the whole file cannot be removed or moved"
    case .notATable(let path, let type, let key):
      "\(path.name) is \(type.text), not a table, so it cannot hold \(key.quoted())"
    case .notAList(let path, let type): "\(path.name) is \(type.text), not a list"
    case .noSuchKey(let path, let key): "\(path.name) has no key \(key.quoted())"
    case .keyExists(let path, let key): "\(path.name) already has a key \(key.quoted())"
    case .noSuchItem(let path, let index, let count):
      "\(path.name) has \(counted(count, "item")), so there is no [\(index)]"
    case .itemsHaveNoNames(let path): "\(path.name) is a list, whose items have no names"
    case .rootCannotBecome(let type): "the whole file cannot be replaced by \(type.text)"
    case .stubbornRepetition(let path): "\(path) is repeated in a way that cannot be undone"
    case .sideEffect(let path):
      "this change to \(path.name) would also change something else, because of how it is written"
    case .notFinite: "JSON has no infinity and no NaN"
    case .noNullInTOML: "TOML has no null; unset the key instead"
    case .beyond64Bits: "TOML holds whole numbers from \(Int64.min) to \(Int64.max)"
    case .insideAlias(let path, let anchor):
      "\(path) is an alias of &\(anchor); change the value there, or set \(path) as a whole"
    case .inherited(let path):
      "\(path) comes from a merge key (<<); change it at its anchor, or set \(path) as a whole"
    case .anchorInUse(let path, let anchor, let line):
      "\(path) holds the anchor &\(anchor), which line \(line) still uses"
    case .explicitKey(let path):
      "\(path) is an explicit key (?) without a colon; add one in an editor"
    case .pairWithoutBraces(let path):
      "\(path) is a single pair without braces; put it in { } first"
    case .replacesDocuments: "a file of several documents cannot be replaced as a whole"
    case .changesDocuments: "whole documents cannot be added, removed or moved"
    case .itemIsNotPlain: "an item of a repeated key must be a plain value"
    case .mixedDollars:
      "this value has both a $ that a shell expands and an escaped one, which its text does not tell apart"
    case .beyond(let kind, let limit): Self.text(of: limit, in: kind.rawValue)
    }
  }

  private static func text(of limit: Limit, in file: String) -> String {
    switch limit {
    case .null: "\(file) has no null; unset the key instead"
    case .nestedList:
      "a list in \(file) is a repeated key, so it needs one or more plain values"
    case .nesting:
      #"\#(file) cannot nest values this deep; put a key with dots in quotes, as in section."a.b""#
    case .sections: "\(file) has no sections; put a key with dots in quotes"
    case .lineEnd: "\(file) cannot hold a line end in a value"
    case .outerBlanks: "\(file) cannot hold blanks around a value"
    case .keyOutsideSections(let key):
      "in \(file) every key belongs to a section; name one, as in section.\(key)"
    case .key(let key): "\(file) cannot have the key \(key.quoted())"
    case .header(let header): "\(file) cannot have the section \(header.quoted())"
    case .text(let text): "\(file) cannot hold \(ConfigValue.string(text).excerpt)"
    }
  }
}

extension ConfigPath {
  fileprivate var name: String { isRoot ? "the file" : description }
}
