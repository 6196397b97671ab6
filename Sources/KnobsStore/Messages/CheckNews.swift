import KnobsDocument
import KnobsText

/// What a program has against an edit, which keeps that from being saved.
package struct Objection: Message {
  package let program: String
  package var words: String
  package let key: ConfigPath
  /// What the key had when the program objected.
  let value: ConfigValue?

  package var text: String { tr("\(program) objects: \(words)") }

}

/// Why a file was saved without its program's word on it.
package enum Omission: Message, Codable {
  case noCheck
  case notInstalled(command: String)
  case tookTooLong(seconds: Int)
  case cannotRun(reason: String)
  /// What changed is not shown to the program, which might run it or look it up on the network.
  case leftOut
  case objectedBefore(words: String)
  case overruled

  package var text: String {
    switch self {
    case .noCheck: tr("its program has no check for this file")
    case .notInstalled(let command): tr("\(command) is not installed")
    case .tookTooLong(let seconds): tr("the check did not end within \(seconds) seconds")
    case .cannotRun(let reason): tr("the check cannot run here: \(reason)")
    case .leftOut: tr("checking this line could run a command or reach the network")
    case .objectedBefore(let words): tr("the program objected before this edit: \(words)")
    case .overruled: tr("you chose to save it although the program objects")
    }
  }
}
