import KnobsDocument
import KnobsStore
import KnobsText

/// Why a key has no value.
enum MissingKeyError: Message {
  case noSuchKey(ConfigPath, similar: ConfigPath?)
  case noSuchOwnSetting(ConfigPath, similar: ConfigPath?)
  case commentedOut(ConfigPath)
  case noDefault(ConfigPath)
  case onlyInManual(ConfigPath)

  var text: String {
    switch self {
    case .noSuchKey(let key, nil): tr("there is no key \(key)")
    case .noSuchKey(let key, let similar?): tr("there is no key \(key); did you mean \(similar)?")
    case .noSuchOwnSetting(let key, nil): tr("there is no setting \(key); knobs list shows all")
    case .noSuchOwnSetting(let key, let similar?): tr("there is no setting \(key); did you mean \(similar)?")
    case .commentedOut(let key): tr("there is no key \(key); it is commented out")
    case .noDefault(let key): tr("\(key) is not set, and its default is not known")
    case .onlyInManual(let key): tr("\(key) is not set; knobs explain tells what the manual says of it")
    }
  }
}

/// Why an edit may not have the effect that is meant.
package enum EditWarning: Message {
  case stillSetElsewhere(ConfigPath)
  case notChecked(SkippedCheck)
  case overridingLine(ConfigPath, OverridingLine)

  package var text: String {
    switch self {
    case .stillSetElsewhere(let key): tr("another command of the file may still set \(key)")
    case .notChecked(let reason): tr("the change was not checked: \(reason.text)")
    case .overridingLine(let key, let overridingLine): "\(key.shown): \(overridingLine.text)"
    }
  }
}

/// A message that leaves a command's exit status alone.
struct WarningMessage: Message {
  let reason: String

  init(_ message: any Message) {
    reason = message.text
  }

  var text: String { tr("warning: \(reason)") }
}
