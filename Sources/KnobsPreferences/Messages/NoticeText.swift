import KnobsDocument
import KnobsGLib
import KnobsText

/// What the notice bar says about the whole file.
enum NoticeText {
  case interrupted(file: String, version: Int)
  case vanished(file: String)
  case removed(String)
  case wasReset(String)
  case draft(time: Int, keys: [String])
  case waiting(SaveWaitReason)
  case unreadable(StoreError)
  case unfinished(StoreError)
  case failed(StoreError)
  case objected(program: String)
  case notWatched(StoreError)
  case badSystemFile(StoreError)
  /// A side that has no value has removed the key.
  case conflict(name: String, theirs: ConfigValue?, mine: ConfigValue?)

  var text: String {
    switch self {
    case .interrupted(let file, let version):
      tr("A save of \(file) was cut off, so it may be half written. Version \(version) is the file as it was before.")
    case .vanished(let file):
      tr("\(file) has been deleted or moved.")
    case .removed(let title):
      tr("“\(title)” has been removed.")
    case .wasReset(let title):
      tr("“\(title)” has been reset.")
    case .draft(let time, let keys):
      tr("A draft from \(WallClock.localText(of: time)) has changes that were not saved: \(keys.briefList).")
    case .waiting(.disk):
      tr("Waiting for the disk.")
    case .waiting(.lock(let folder)):
      tr("Waiting for another program to unlock \(Folders.abbreviatingHome(folder)).")
    case .waiting(.lockFile(let path)):
      tr("Waiting for another program to remove its lock, \(Folders.abbreviatingHome(path)).")
    case .waiting(.check(let program)):
      tr("Waiting for \(program) to check the file.")
    case .objected(let program):
      tr("A change is not saved, because \(program) refuses it.")
    case .waiting(.writer):
      tr("Waiting for another program to finish writing the file.")
    case .unreadable(let error):
      tr("\(Self.sentence(error)) Nothing is saved until this is fixed.")
    case .unfinished(let error):
      "\(WindowStrings.notSavedYet). \(error.cause.text)."
    case .failed(let error):
      Self.sentence(error)
    case .notWatched(let error):
      tr("\(Self.sentence(error)) The file is read again when you return to this window.")
    case .badSystemFile(let error):
      tr("\(Self.sentence(error)) This is in the system's defaults, at \(error.file).")
    case .conflict(let name, let theirs, let mine):
      tr("Another program set \(name) to \(Self.text(of: theirs)) while you set it to \(Self.text(of: mine)).")
    }
  }

  private static func text(of value: ConfigValue?) -> String {
    value?.excerpt ?? tr("nothing")
  }

  private static func sentence(_ error: StoreError) -> String {
    let (file, cause) = (error.file.fileName, error.cause.text)
    guard let place = error.location else { return "\(file): \(cause)." }
    return tr("\(file), line \(place.line), column \(place.column): \(cause).")
  }
}
