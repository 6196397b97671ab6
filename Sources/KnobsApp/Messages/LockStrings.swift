import KnobsStore
import KnobsText

/// What the bar over a locked or an unlocked file says.
enum LockStrings {
  static var unlock: String { tr("Unlock") }
  static var lock: String { tr("Lock") }
  static var toggle: String { tr("Unlock or lock the file") }
  static var editsAreKept: String { tr("Your changes are kept in this window, but not saved.") }

  static func text(of restriction: AccessRestriction, for file: String) -> String {
    switch restriction {
    case .cannotRead: tr("You need an administrator’s permission to read \(file).")
    case .cannotWrite: tr("You need an administrator’s permission to change \(file).")
    case .readOnlyMode: tr("\(file) is read-only.")
    case .readOnlyDisk: tr("\(file) is on a read-only file system.")
    }
  }

  static func isLocked(_ file: String, because reason: String) -> String {
    tr("\(file) is locked: \(reason).")
  }

  static func awaitingPermission(_ file: String) -> String {
    tr("Waiting for permission to unlock \(file).")
  }

  static func isUnlocked(_ file: String, asRoot: Bool) -> String {
    guard asRoot else { return tr("\(file) is unlocked. It stays read-only for other programs.") }
    return tr("\(file) is unlocked. Changes are saved as root.")
  }
}
