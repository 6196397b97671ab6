import KnobsDocument
import KnobsText

/// Why a password cannot be read or saved.
public enum KeyringError: Error, Hashable, CustomStringConvertible {
  /// The keyring is locked, and the user has not unlocked it.
  case locked
  /// The keyring does not have the password, as after it was deleted there, or the file came from another machine.
  case missing
  /// There is no keyring, or it has failed for the given reason.
  case unavailable(String)

  /// The cause, in words for the user.
  public var description: String {
    switch self {
    case .locked: tr("The keyring is locked")
    case .missing: tr("The keyring does not have this password")
    case .unavailable(let reason): tr("The keyring cannot be used: \(reason)")
    }
  }
}

enum KeyringMessage: Message {
  case waiting
  case inFile
  case holdsNUL
  case noAnswer
  case onlyInApp
  case notSaved(KeyringError)

  var text: String {
    switch self {
    case .waiting: tr("Waiting for the keyring…")
    case .inFile: tr("Kept in the settings file until there is an unlocked keyring")
    case .onlyInApp: tr("Enter this password in the app, which keeps it in the keyring")
    case .noAnswer: tr("it is not installed, or does not answer")
    case .holdsNUL: tr("a password cannot hold a NUL character")
    case .notSaved(let error): tr("the password was not saved. \(error.description)")
    }
  }
}
