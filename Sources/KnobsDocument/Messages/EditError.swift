import KnobsText

/// Why an edit cannot be made.
package enum EditError: Message {
  // In any tree of values.
  case cannotRemoveRoot
  case notATable(ConfigPath, ValueType, key: String)
  case notAList(ConfigPath, ValueType)
  case noSuchKey(in: ConfigPath, String)
  case keyExists(in: ConfigPath, String)
  case noSuchItem(in: ConfigPath, index: Int, count: Int)
  case itemsHaveNoNames(ConfigPath)

  // In any text.
  case rootCannotBecome(ValueType)
  case unremovableDuplicate(ConfigPath)
  case sideEffect(ConfigPath)
  case ambiguousEnd(ConfigPath)
  case copiesInvalidText
  case ambiguous(String, among: [ConfigPath])
  case foreign(ForeignFileReason)
  case doubt(Doubt)
  case expandsNothing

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
  case mixedExpansions(sign: String)
  case beyond(FileKind, Limit)

  /// What a member of the INI family is called in a message.
  package enum FileKind: Message {
    case ini, spaced
    case of(program: String)

    package var text: String {
      switch self {
      case .of(let program): tr("a file for \(program)")
      case .ini: tr("an INI file")
      case .spaced: tr("a file of key and value lines")
      }
    }
  }

  /// What such a file cannot hold.
  package enum Limit: Hashable, Sendable {
    case null, nestedList, nesting, sections, lineEnd, outerBlanks
    case nestedArray, relativeFolder, unquotedArgument, sectionIsNotPlain
    case otherType(than: String)
    case keyOutsideSections(String)
    case key(String)
    case keyStart(String)
    case oneLine(String)
    case bareKey(String)
    case header(String)
    case text(String)
    case notABinding(String)
    case boundCommand(String)

    /// The likeliest reason why no spelling of a text reads back.
    init(unwritable text: String) {
      let hasBlankEnd = text.utf8.first?.isBlank == true || text.utf8.last?.isBlank == true
      self = text.holds(anyOf: "\n\r") ? .lineEnd : hasBlankEnd ? .outerBlanks : .text(text)
    }
  }

  package var text: String {
    switch self {
    case .cannotRemoveRoot: tr("the whole file cannot be removed or moved")
    case .notATable(let path, let type, let key):
      tr("\(path.name) is \(type.text), not a table, so it cannot hold \(key.quoted())")
    case .notAList(let path, let type): tr("\(path.name) is \(type.text), not a list")
    case .noSuchKey(let path, let key): tr("\(path.name) has no key \(key.quoted())")
    case .keyExists(let path, let key): tr("\(path.name) already has a key \(key.quoted())")
    case .noSuchItem(let path, let index, let count):
      tr(
        "\(path.name) has \(count) item, so there is no [\(index)]",
        plural: "\(path.name) has \(count) items, so there is no [\(index)]", count: count)
    case .itemsHaveNoNames(let path): tr("\(path.name) is a list, whose items have no names")
    case .rootCannotBecome(let type): tr("the whole file cannot be replaced by \(type.text)")
    case .unremovableDuplicate(let path): tr("the duplicates of \(path) cannot be removed")
    case .sideEffect(let path):
      tr("this change to \(path.name) would also change something else, because of how it is written")
    case .ambiguousEnd(let path):
      tr("it is not certain where the value of \(path.name) ends; change it in a text editor")
    case .copiesInvalidText:
      tr("this change would lose bytes that are not UTF-8; replace the whole value, or save the file as UTF-8 first")
    case .ambiguous(let name, let keys):
      tr("\(name) is ambiguous; use one of \(keys.map(\.shown).joined(separator: ", "))")
    case .foreign(.nothing):
      tr("cannot detect the format from the file's name or content; name one with --format")
    case .foreign(let reason):
      tr("\(reason.text); use a text editor, or name a format with --format")
    case .doubt(let doubt): doubt.text
    case .notFinite: tr("JSON has no infinity and no NaN")
    case .noNullInTOML: tr("TOML has no null; unset the key instead")
    case .beyond64Bits: tr("TOML integers range from \(Int64.min) to \(Int64.max)")
    case .insideAlias(let path, let anchor):
      tr("\(path) is an alias of &\(anchor); change the value there, or set \(path) as a whole")
    case .inherited(let path):
      tr("\(path) comes from a merge key (<<); change it at its anchor, or set \(path) as a whole")
    case .anchorInUse(let path, let anchor, let line):
      tr("\(path) holds the anchor &\(anchor), which line \(line) still uses")
    case .explicitKey(let path):
      tr("\(path) is an explicit key (?) without a colon; add one in an editor")
    case .pairWithoutBraces(let path):
      tr("\(path) is a single pair without braces; put it in { } first")
    case .replacesDocuments: tr("a file of several documents cannot be replaced as a whole")
    case .changesDocuments: tr("whole documents cannot be added, removed or moved")
    case .itemIsNotPlain: tr("an item of a repeated key must be a scalar")
    case .expandsNothing:
      tr("this file's reader is not known to expand anything")
    case .mixedExpansions(let sign):
      tr("this value mixes expanded and escaped \(sign) signs, so it can be rewritten only with --expand or --literal")
    case .beyond(let kind, let limit): Self.text(of: limit, in: kind.text)
    }
  }

  private static func text(of limit: Limit, in file: String) -> String {
    switch limit {
    case .null: tr("\(file) has no null; unset the key instead")
    case .nestedList:
      tr("a list in \(file) is a repeated key, so it needs one or more scalars")
    case .nesting:
      tr(#"\#(file) cannot nest values this deep; put a key with dots in quotes, as in section."a.b""#)
    case .nestedArray: tr("an array in \(file) holds only scalars")
    case .relativeFolder: tr("a folder in \(file) must start with / or $HOME, and hold no other $, quote or backslash")
    case .unquotedArgument:
      tr("\(file) needs quotes around each argument that has ; # { or a quote")
    case .sectionIsNotPlain: tr("each of the repeated sections of \(file) must be a table")
    case .otherType(let old):
      tr(
        "a value in \(file) keeps its type, so this must be like \(old.shortened(to: 40)); unset it first to change that"
      )
    case .sections: tr("\(file) has no sections; put a key with dots in quotes")
    case .lineEnd: tr("\(file) cannot hold a line break in a value")
    case .outerBlanks: tr("\(file) cannot hold whitespace around a value")
    case .keyOutsideSections(let key):
      tr("in \(file) every key belongs to a section; name one, as in section.\(key)")
    case .key(let key): tr("\(file) cannot have the key \(key.quoted())")
    case .keyStart(let start): tr("each key in \(file) starts with \(start)")
    case .oneLine(let key):
      tr("in \(file) only one line of \(key.quoted()) counts, so it is no list; give its items as one text")
    case .bareKey(let key): tr("in \(file), \(key.quoted()) takes no value; unset it to turn it off")
    case .notABinding(let name):
      tr("in \(file), a binding has a key like \(name).TABLE.KEY, and a command for its value")
    case .boundCommand(let command):
      tr(#"\#(ConfigValue.string(command).excerpt) is not one command; close its quotes, and put \; between commands"#)
    case .header(let header): tr("\(file) cannot have the section \(header.quoted())")
    case .text(let text):
      tr(
        "\(file) cannot hold \(ConfigValue.string(text).excerpt), since it has no spelling that its reader takes back exactly"
      )
    }
  }
}

extension ConfigPath {
  fileprivate var name: String { isRoot ? tr("the file") : description }
}
