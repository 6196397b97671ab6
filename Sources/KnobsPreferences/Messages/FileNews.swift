import KnobsDocument
import KnobsGLib

/// What the notice bar says about the whole file.
enum FileNews {
  case interrupted(file: String, version: Int)
  case vanished(file: String)
  case waiting(SaveWait)
  case unreadable(StoreError)
  case unfinished(StoreError)
  case failed(StoreError)
  case notWatched(StoreError)
  case badSystemFile(StoreError)
  /// A side that has no value has removed the key.
  case conflict(name: String, theirs: ConfigValue?, mine: ConfigValue?)

  var text: String {
    switch self {
    case .interrupted(let file, let version):
      "A save of \(file) was cut off, so it may be half written. "
        + "Version \(version) is the file as it was before."
    case .vanished(let file):
      "\(file) has been deleted or moved."
    case .waiting(.disk):
      "Waiting for the disk."
    case .waiting(.lock(let folder)):
      "Waiting for another program to unlock \(Folders.abbreviatingHome(folder))."
    case .waiting(.writer):
      "Waiting for another program to finish writing the file."
    case .unreadable(let error):
      Self.sentence(error) + " Nothing is saved until this is mended."
    case .unfinished(let error):
      "\(Words.notSavedYet). \(error.cause.text)."
    case .failed(let error):
      Self.sentence(error)
    case .notWatched(let error):
      Self.sentence(error) + " The file is read again when you return to this window."
    case .badSystemFile(let error):
      Self.sentence(error) + " This is in the system's defaults, at \(error.file)."
    case .conflict(let name, let theirs, let mine):
      "Another program set \(name) to \(theirs?.excerpt ?? "nothing") "
        + "while you set it to \(mine?.excerpt ?? "nothing")."
    }
  }

  private static func sentence(_ error: StoreError) -> String {
    let place = error.location.map { ", line \($0.line), column \($0.column)" }
    return "\(error.file.fileName)\(place ?? ""): \(error.cause.text)."
  }
}
