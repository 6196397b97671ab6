import Glibc
import KnobsDocument
import KnobsStore
import KnobsText

/// Why a command, or the program, ends with exit status 1; or what it warns of.
package enum CommandError: Message, Error, CustomStringConvertible {
  case argumentIsNotUTF8
  case inputIsNotUTF8
  case inputIsTooLarge
  case cannotReadInput(SystemError)
  case cannotPrint(code: Int32)
  case noSuchFile
  case needsRoot(String)
  case cutOffSave(version: Int)
  case noHistory
  case valueIsNotUTF8(ConfigPath)
  case noSuchRow(ConfigPath)
  case changesNotSaved
  case nothingFound
  case nothingApplied
  case cannotWatch(SystemError)
  case watching
  case diffIsMasked
  case checkRefusal(CheckRefusal)
  case doubt(Doubt)
  case notChecked(SkippedCheck)
  case notReloaded(String)
  case reloadRefused(String)

  package var description: String { text }

  package var text: String {
    switch self {
    case .argumentIsNotUTF8: tr("an argument is not UTF-8")
    case .inputIsNotUTF8: tr("the value on standard input is not UTF-8")
    case .inputIsTooLarge: tr("the value on standard input is larger than 32 MiB")
    case .cannotReadInput(let error): tr("cannot read standard input: \(error)")
    case .cannotPrint(let code): tr("cannot print: \(String(cString: strerror(code)))")
    case .noSuchFile: tr("there is no such file")
    case .needsRoot(let refusal): tr("\(refusal); run the command with sudo")
    case .cutOffSave(let number):
      tr("a save was cut off, so the file may be half written; knobs restore \(number) gives it as it was before")
    case .noHistory: tr("there is no history yet; it begins with the first change through Knobs")
    case .valueIsNotUTF8(let key): tr("the value of \(key.shown) is not UTF-8")
    case .noSuchRow(let key): tr("there is no setting \(key)")
    case .diffIsMasked: tr("this diff hides a secret, so patch will not take it")
    case .nothingApplied: tr("nothing was changed")
    case .cannotWatch(let error): tr("cannot watch the files: \(error)")
    case .watching: tr("Watching all programs. Change a setting anywhere to see its key.")
    case .nothingFound: tr("no setting has all of these words")
    case .checkRefusal(let checkRefusal): tr("\(checkRefusal.text) (--no-check saves it anyway)")
    case .doubt(.mayBeExpanded): tr("\(Doubt.mayBeExpanded.text); add --expand or --literal")
    case .doubt(let doubt) where doubt.isAboutFormat:
      tr("\(doubt.text) (--format names the reader; --no-check writes it as typed)")
    case .doubt(let doubt): tr("\(doubt.text) (--no-check saves it anyway)")
    case .notChecked(let reason): tr("not checked: \(reason.text)")
    case .notReloaded(let words): words
    case .reloadRefused(let words): tr("\(words) (--no-check reloads it anyway)")
    case .changesNotSaved: tr("some changes were not saved")
    }
  }
}

/// What is wrong with the arguments. The exit status is then 2.
enum UsageError: Message, Error {
  case noCommand
  case notACommand(String, mayBeFile: Bool)
  case notAnOption(String)
  case notAFormat(String)
  case notAVersion(String)
  case notADate(String)
  case notACount(String)
  case notAKey(DocumentError.Reason)
  case wrongOperands(command: String, [Operand])
  case strayOption(String, command: String?)
  case contraryOptions(String, String)
  case needsFile(option: String)
  case needsValue(option: String)
  case optionForValue(String, meant: String)
  case takesNoValue(option: String)

  var text: String {
    switch self {
    case .noCommand: tr("this program opens no window, so it needs a command")
    case .notACommand(let word, false): tr("\(word.quoted()) is not a command")
    case .notACommand(let word, true): tr("\(word.quoted()) is not a command or a file")
    case .notAnOption(let word): tr("\(word.quoted()) is not an option")
    case .notAFormat(let word): tr("\(word.quoted()) is not a format")
    case .notAVersion(let word): tr("\(word.quoted()) is not the number of a version")
    case .notADate(let word): tr(#"\#(word.quoted()) is not a date like 2027-01-31 or "2027-01-31 14:00""#)
    case .notACount(let word): tr("\(word.quoted()) is not a count")
    case .notAKey(let reason): reason.text
    case .wrongOperands(let command, []): tr("\(command) takes no KEY")
    case .wrongOperands(let command, let operands) where operands.count == 1:
      tr("\(command) takes \(Self.name(of: operands[0]))")
    case .wrongOperands(let command, let operands):
      tr("\(command) takes \(Self.name(of: operands[0])) and \(Self.name(of: operands[1]))")
    case .strayOption(let option, nil): tr("\(option) needs a command")
    case .strayOption(let option, let command?): tr("\(option) does not go with \(command)")
    case .contraryOptions(let one, let other): tr("\(one) does not go with \(other)")
    case .needsFile(let option): tr("\(option) needs a file")
    case .needsValue(let option): tr("\(option) needs a value")
    case .optionForValue(let word, let meant):
      tr("\(word.quoted()) is not an option; did you mean \(meant)? Put -- before a value like this")
    case .takesNoValue(let option): tr("\(option) takes no value")
    }
  }

  private static func name(of operand: Operand) -> String {
    switch operand {
    case .key: tr("a KEY")
    case .optionalKey: tr("at most a KEY")
    case .value: tr("a VALUE")
    case .settingsFile: tr("a FILE")
    case .words: tr("some WORDS")
    case .version: tr("the number of a version")
    }
  }
}
