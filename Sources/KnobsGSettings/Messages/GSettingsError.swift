import KnobsDocument
import KnobsText

/// Why GSettings cannot be read, or does not take a value.
enum GSettingsError: Message {
  case noGIO
  case forgetful
  case notStored

  case locked
  case isSchema
  case noSuchKey(String, nearest: String?)
  case noSuchSchema(String, nearest: String?)
  case numberWithin(ClosedRange<Double>)
  case itemCount(Int)
  case variant(String)

  var text: String {
    switch self {
    case .noGIO: tr("GIO is not installed")
    case .forgetful:
      tr(
        "nothing was saved, because GIO keeps its settings only in memory here; install dconf, or unset GSETTINGS_BACKEND"
      )
    case .notStored: tr("nothing was saved, as the value did not read back; dconf needs a session bus and its service")
    case .locked: tr("This setting is locked by the administrator")
    case .isSchema: tr("This is a schema; name one of its keys")
    case .noSuchKey(let key, let nearest?): tr("This schema has no key \(key.quoted()); did you mean \(nearest)?")
    case .noSuchKey(let key, nil): tr("This schema has no key \(key.quoted())")
    case .noSuchSchema(let id, let nearest?): tr("No schema \(id.quoted()) is installed; did you mean \(nearest)?")
    case .noSuchSchema(let id, nil): tr("No schema \(id.quoted()) is installed")
    case .numberWithin(let range): tr("Enter a number from \(String(range.lowerBound)) to \(String(range.upperBound))")
    case .itemCount(let count): tr("Use a list of \(count) item", plural: "Use a list of \(count) items", count: count)
    case .variant(let signature): tr("Enter a value of the type \(signature) in GVariant's text format")
    }
  }
}
