import KnobsDocument
import KnobsStore
import KnobsText

/// Why the helper will not touch a path.
package enum UntrustedPathError: Message, Error, Codable {
  case notAbsolute
  case changeable(String)
  case unreachable(String, SystemError)
  case leadsElsewhere

  package var text: String {
    switch self {
    case .notAbsolute: tr("the path must start with /")
    case .changeable(let path): tr("a user other than root can change \(path), and so where the path leads")
    case .unreachable(let path, let error): "\(path): \(error)"
    case .leadsElsewhere: tr("the path no longer leads to the file that was unlocked")
    }
  }
}

/// Why a file has not been unlocked, or is so no longer.
package enum UnlockError: Message, Error {
  case noPkexec
  case noHelper
  case noAgent
  case dismissed
  case notAuthorized
  case path(UntrustedPathError)
  /// With what pkexec or the helper has said, if anything.
  case ended(words: String)

  package var text: String {
    switch self {
    case .noPkexec: tr("pkexec is not installed")
    case .noHelper: tr("knobs-helper is not installed in a folder that only root can change")
    case .noAgent: tr("no authentication agent is running to ask for the password")
    case .dismissed: tr("the password prompt was dismissed")
    case .notAuthorized: tr("the permission was refused")
    case .path(let cause): cause.text
    case .ended(""): tr("the helper has ended")
    case .ended(let words): tr("the helper has ended: \(words)")
    }
  }
}
