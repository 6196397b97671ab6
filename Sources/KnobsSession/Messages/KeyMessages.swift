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
  case setElsewhere(ConfigPath, at: String)
  case unknown(ConfigPath, because: String)

  var text: String {
    switch self {
    case .noSuchKey(let key, nil): tr("there is no key \(key)")
    case .noSuchKey(let key, let similar?): tr("there is no key \(key); did you mean \(similar)?")
    case .noSuchOwnSetting(let key, nil): tr("there is no setting \(key); knobs list shows all")
    case .noSuchOwnSetting(let key, let similar?): tr("there is no setting \(key); did you mean \(similar)?")
    case .commentedOut(let key): tr("there is no key \(key); it is commented out")
    case .noDefault(let key): tr("\(key) is not set, and its default is not known")
    case .setElsewhere(let key, let place):
      tr("\(key) is not set here, but at \(place); get --effective prints its value")
    case .unknown(let key, let place): tr("only the program can tell the value that \(place) gives \(key)")
    case .onlyInManual(let key): tr("\(key) is not set; knobs explain tells what the manual says of it")
    }
  }
}

/// Why an edit may not have the effect that is meant.
package enum EditWarning: Message {
  case stillSet(ConfigPath, by: String)
  case overridden(ConfigPath, by: String)
  case displaced(ConfigPath)
  case mayBeOverridden(ConfigPath, by: String)
  case notChecked(SkippedCheck)

  package var text: String {
    switch self {
    case .stillSet(let key, let place): tr("\(key.shown) now has the value of \(place)")
    case .overridden(let key, let place): tr("\(key.shown) is overridden by \(place)")
    case .displaced(let key):
      tr("the program takes \(key.shown) to be in another section, which a line above has opened")
    case .mayBeOverridden(let key, let place): tr("\(place) overrides \(key.shown) under a condition")
    case .notChecked(let reason): tr("the change was not checked: \(reason.text)")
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
