import KnobsDocument
import KnobsGLib
import KnobsStore
import KnobsText

/// What is wrong with one key of a profile.
enum ProfileKeyError: Message, Error {
  case needsText, needsVariableNames, needsCommand, needsFullPath, needsPage, needsWayToReload, needsPlace
  case needsOneOf([String])

  var text: String {
    switch self {
    case .needsText: tr("this must be text without a NUL")
    case .needsVariableNames: tr("each key must be the name of a variable")
    case .needsCommand: tr("this must be a list of a program and its arguments")
    case .needsFullPath: tr("this must be a path that starts with /, ~ or a variable")
    case .needsPage: tr("this must be a page with its section, such as foot.ini(5), or a path")
    case .needsWayToReload: tr("this needs a command, or a signal and a process")
    case .needsPlace: tr("this needs tables, lists or by_action")
    case .needsOneOf(let words): tr("this must be one of \(words.joined(separator: ", "))")
    }
  }
}

/// Why something cannot be done for a program.
package enum ProgramError: Message, Error, CustomStringConvertible {
  case noSuchProgram(id: String)
  case hasNoOneFile(program: String)
  case noProgramForFile
  case readsAtStart(program: String)
  case watches(program: String)
  case notRunning(program: String)
  case notInstalled(command: String)
  case notReloaded(program: String, reason: String)
  case noAnswer(command: String, seconds: Int)
  case failsCheck(program: String, reason: String)
  case cannotListen(address: String, SystemError)
  case writesOnExit
  case status(Int)
  case signal(Int32)

  package var description: String { text }

  package var text: String {
    switch self {
    case .noSuchProgram(let id): tr("there is no profile \(id.quoted()); knobs programs lists them")
    case .hasNoOneFile(let program): tr("\(program) has no default file here; name one with --file")
    case .noProgramForFile: tr("it is not known which program reads this file; name one with --program")
    case .readsAtStart(let program): tr("\(program) reads the change at its next start")
    case .watches(let program): tr("\(program) takes up a change by itself")
    case .notRunning(let program): tr("\(program) is not running for this user, or takes no signal to reload")
    case .notInstalled(let command): tr("\(command) is not installed")
    case .notReloaded(let program, let reason): tr("\(program) was not reloaded: \(reason)")
    case .noAnswer(let command, let seconds): tr("\(command) did not end within \(seconds) seconds")
    case .failsCheck(let program, let reason):
      tr("\(program) was not reloaded, because its files do not pass: \(reason)")
    case .cannotListen(let address, let error): tr("it could not listen on \(address): \(error)")
    case .writesOnExit: tr("it is running, and would write its old settings back when it ends; quit it first")
    case .signal(let number): tr("it was ended by signal \(number)")
    case .status(let status): tr("it ended with status \(status)")
    }
  }
}

/// Why it is not certain which line wins.
package enum IncludeWarning: Message {
  case unreadable(file: String, reason: String)
  case loop(file: String)
  case neverRead(insteadOf: String)
  case tooDeep, tooManyFiles, tooManyNames

  package var text: String {
    switch self {
    case .unreadable(let file, let reason): tr("\(file) may override settings of this file (\(reason))")
    case .loop(let file): tr("\(file) includes itself, which is not followed")
    case .neverRead(let file): tr("the program reads \(file) in place of this file")
    case .tooDeep: tr("includes are followed only \(IncludeWalker.depthLimit) levels deep")
    case .tooManyFiles: tr("includes are followed only up to \(IncludeWalker.fileLimit) files and 8 MiB")
    case .tooManyNames: tr("the patterns of includes are followed only through \(Glob.nameLimit) names")
    }
  }
}
