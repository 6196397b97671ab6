import KnobsText

/// Why the file's program might not have what an edit means. The user may overrule it.
package enum Doubt: Message {
  case unknownReader(NotPlain)
  case generated(notice: String)
  case locked(mark: String)
  case unknownSpecifier(String)
  case dotenvDiffers
  case onlyShellExpands
  case mayBeOctal(String)
  case tagged(String)
  case newTag(String)
  case builtUp(String)
  case otherTruthWord(String, usual: String)
  case mayBeList
  case lacksFirstKey(String, block: String)
  case definedBelow(String)
  case wouldLoseToLine(Int)
  case dotsInNewSection(String, key: String)
  /// A text has variables, commands or a `~`, which may or may not be meant to be expanded.
  case mayBeExpanded
  /// Each of these has the place of another line, as `FILE:LINE`.
  case wouldLose(to: String)
  case excluded(by: String, at: String)
  case wouldOverride(String)
  case wouldBelongElsewhere(String)
  case mayLose(toFile: String)
  case staysSet(by: String)
  case removesInclude(String)
  case neverRead(insteadOf: String)
  case mayStandOnce(String)

  /// Whether naming the file's format would settle it.
  package var isAboutFormat: Bool {
    switch self {
    case .unknownReader, .dotenvDiffers, .onlyShellExpands: true
    default: false
    }
  }

  package var text: String {
    switch self {
    case .unknownReader(let cause): tr("this file's reader is not known, and \(cause.text)")
    case .generated(let notice): tr("another program writes this file, which says \(notice.quoted())")
    case .locked(let mark): tr("this setting is locked by the mark \(mark)")
    case .unknownSpecifier(let text): tr("there is no specifier \(text); write %% for a percent sign")
    case .dotenvDiffers: tr("no spelling of this value means the same to a shell and to dotenv libraries")
    case .onlyShellExpands: tr("a shell expands this, but dotenv libraries expand only ${NAME}")
    case .mayBeOctal(let digits):
      tr(
        "YAML's readers differ on whether a leading zero means octal; write 0o\(digits) for octal, or a decimal number")
    case .tagged(let tag): tr("this value has the tag \(tag), which the edit would remove")
    case .newTag(let tag): tr("no value of this file has the tag \(tag), so this would be written as a text in quotes")
    case .otherTruthWord(let word, let usual): tr("if this is a switch, its reader needs \(usual) for \(word)")
    case .dotsInNewSection(let section, let key):
      tr(
        "this would make a section \(section.quoted()) with the key \(key.quoted()); if the section has dots, put it in quotes"
      )
    case .mayBeList:
      tr("this may be meant as a list, but would be written as one text; --format ini --no-check writes it as typed")
    case .lacksFirstKey(let key, let block): tr("each \(block) must have its \(key); set that first")
    case .definedBelow(let variable): tr("\(variable) is defined only further down, so here it would be plain text")
    case .wouldLoseToLine(let line): tr("this would have no effect, because line \(line) takes precedence")
    case .mayBeExpanded: tr("the $, ` or ~ in this value could be expanded, or be plain text")
    case .wouldLose(let place): tr("this would have no effect, because \(place) takes precedence; change that line")
    case .excluded(let key, let place):
      tr("this would have no effect beside the \(key) at \(place); remove that first")
    case .wouldOverride(let place): tr("this would also override \(place), which is meant as an exception")
    case .wouldBelongElsewhere(let place): tr("at \(place) the program would take this to be in another section")
    case .mayLose(let file): tr("\(file) may override this, but could not be read")
    case .staysSet(let place): tr("the command at \(place) would still set it; remove that in an editor")
    case .removesInclude(let place): tr("this would also remove the include at \(place); remove or move that first")
    case .mayStandOnce(let place): tr("the program takes no second line for this key, and \(place) has one")
    case .neverRead(let file): tr("the program reads \(file) in place of this file; change that one")
    case .builtUp(let name):
      tr("several lines build up \(name), and all of them would be removed; pick one with an index")
    }
  }
}

/// What keeps an edit from being one that all common readers take alike.
package enum NotPlain: Message {
  case sign(String)
  case outerBlanks, innerBlank, lineEnd, controlCharacter, emptyValue
  case mixedQuotes, onlyQuotedValues
  case possibleComment, continuedLine, afterContinuedLine
  case truthWord(String, usual: String?)
  case flag
  case repeatedKey(ConfigPath)
  case groups
  case key(String)
  case firstSection(String)
  case aboveSections
  case separator

  package var text: String {
    switch self {
    case .sign(let sign): tr("some readers take the \(sign) in this value for syntax")
    case .outerBlanks: tr("some readers drop the whitespace around a value")
    case .innerBlank: tr("some readers end a value at a space")
    case .lineEnd: tr("readers differ on how a value continues in the next line")
    case .controlCharacter: tr("readers differ on control characters")
    case .emptyValue: tr("readers differ on how an empty value is written")
    case .mixedQuotes: tr("only some of its texts have quotes")
    case .onlyQuotedValues: tr("all of its values have quotes, which this one may or may not need")
    case .possibleComment: tr("the end of this line may be a comment or part of the value")
    case .continuedLine: tr("this line may be one value with the line above or below")
    case .afterContinuedLine: tr("the new line would follow one that may be continued")
    case .truthWord(let word, nil): tr("nothing in it shows that \(word) is its word for a truth value")
    case .truthWord(let word, let usual?): tr("it has \(usual) for a truth value, not \(word)")
    case .flag: tr("a key that stands alone might not take a value")
    case .repeatedKey(let key): tr("\(key.shown) stands more than once; pick one with an index, as in \(key.shown)[0]")
    case .groups: tr("its keys repeat in groups, so the place of a line may matter")
    case .key(let key): tr("some readers would not take \(key.quoted()) for a new name")
    case .firstSection(let name):
      tr("it has no sections, so \(name.quoted()) may be a section or the start of a key with dots")
    case .aboveSections: tr("all of its keys belong to sections")
    case .separator: tr("no line shows how a key gets a value")
    }
  }
}

extension DocumentError {
  package init(doubt: Doubt, about key: ConfigPath) {
    self = DocumentError(.doubt(doubt)).about(key)
  }
}
