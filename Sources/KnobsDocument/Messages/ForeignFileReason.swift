import KnobsText

/// What shows that a file has a grammar which Knobs does not.
package enum ForeignFileReason: Message {
  case name, braces, nesting, tags, statements, columns, code, noSettings

  /// By its name it is a list of passwords.
  case secrets

  /// It is empty, or has only prose in its comments.
  case nothing

  package var text: String {
    switch self {
    case .name: tr("a file of this name has a grammar that Knobs does not know")
    case .secrets: tr("a file of this name holds passwords, in a grammar that Knobs does not know")
    case .braces: tr("this file has blocks in braces, in a grammar that Knobs does not know")
    case .nesting: tr("this file has nested settings, and its name does not tell in which grammar")
    case .tags: tr("this file has tags, in a grammar that Knobs does not know")
    case .statements: tr("this file has statements, in a grammar that Knobs does not know")
    case .columns: tr("this file is a table of columns, not of keys and values")
    case .code: tr("this file is source code, not a list of keys and values")
    case .nothing: tr("cannot detect the format from the file's name or content")
    case .noSettings: tr("the lines of this file are not keys and values")
    }
  }
}
