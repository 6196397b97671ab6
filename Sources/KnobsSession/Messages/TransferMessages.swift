import KnobsDocument
import KnobsText

/// Why a file of settings, or one of its keys, cannot be applied.
enum TransferError: Message {
  case noSuchFile, isEmpty
  case keyOutsideProgram(String)
  case tooManyKeys
  case noSuchProgram(String)
  case hasNoFile(program: String)
  case notInstalled(program: String)
  case namesAFile(ConfigPath)

  var text: String {
    switch self {
    case .noSuchFile: tr("there is no such file")
    case .isEmpty: tr("the file has no settings")
    case .keyOutsideProgram(let key): tr("\(key.quoted()) needs the name of its program above it, such as [git]")
    case .tooManyKeys: tr("there are more than \(SettingsFile.entryLimit) keys")
    case .noSuchProgram(let id): tr("\(id.quoted()) is not a program that Knobs knows")
    case .hasNoFile(let program): tr("\(program) has no file of its own here")
    case .notInstalled(let program): tr("install \(program) first, since its file starts as a copy of the one it ships")
    case .namesAFile(let key): tr("\(key.shown) names another file to read, which applied settings may not do")
    }
  }
}

/// Something of the user's that an export does not have.
package struct ExportGap: Message {
  package enum Reason: Hashable, Sendable {
    case secret, include, placed, options, unspellable
    case commands(Int)
    case unreadable(String)
  }

  package let program: String
  /// With any secret in it hidden. Empty where it is about the whole file.
  package let key: String
  package let reason: Reason

  package var text: String {
    switch reason {
    case .secret: tr("left out of \(program): \(key), which is a secret")
    case .include: tr("left out of \(program): \(key), which names a file; the settings in that are here")
    case .placed: tr("left out of \(program): \(key), which depends on the lines around it")
    case .options: tr("left out of \(program): the options of \(key)")
    case .unspellable: tr("left out of \(program): \(key), whose value TOML cannot hold")
    case .commands(let count):
      tr(
        "left out of \(program): \(count) command that is no setting",
        plural: "left out of \(program): \(count) commands that are no settings", count: count)
    case .unreadable(let reason): tr("left out of \(program): all, since \(reason)")
    }
  }
}
