import KnobsGLib
import KnobsStore
import KnobsText

/// What the home window says of programs and of changes.
enum HomeStrings {
  static var searchHint: String { tr("Search the settings of all programs") }
  static var programs: String { tr("Programs") }
  static var settings: String { tr("Settings") }
  static var yourPrograms: String { tr("Your Programs") }
  static var system: String { tr("System") }
  static var systemHelp: String { tr("These hold for all users of this computer") }
  static var needsAdministrator: String { tr("Changes need an administrator’s password") }
  static var configured: String { tr("Configured") }
  static var notConfigured: String { tr("Not configured yet") }
  static var files: String { tr("Files") }
  static var recentFiles: String { tr("Recent Files") }

  static func configured(in place: String) -> String { tr("Configured in \(place)") }

  static func morePrograms(_ count: Int) -> String {
    tr("Show \(count) More Program", plural: "Show \(count) More Programs", count: count)
  }

  static func foundFiles(_ count: Int) -> String {
    tr("Show \(count) File Found in Your Home", plural: "Show \(count) Files Found in Your Home", count: count)
  }

  static var changes: String { tr("Changes") }
  static var noChanges: String { tr("What you change with Knobs will be listed here.") }
  static var earlierChanges: String { tr("Show Earlier Changes") }
  static var undo: String { tr("Undo") }
  static var takeBack: String { tr("Take Back") }
  static var cannotTakeBack: String { tr("The change cannot be taken back") }

  static func takeBack(_ change: String) -> String { tr("Take Back: \(change)") }
  static var makeAgain: String { tr("Make Again") }
  static var wasTakenBack: String { tr("taken back") }

  static func makeAgain(_ change: String) -> String { tr("Make Again: \(change)") }
  static func madeAgain(in names: [String]) -> String { tr("The change to \(names.briefList) has been made again.") }
  static func takenBack(in names: [String]) -> String { tr("The change to \(names.briefList) has been taken back.") }
  static func moreKeys(_ count: Int) -> String {
    tr("and \(count) more key", plural: "and \(count) more keys", count: count)
  }

  static func change(of name: String, from old: String?, to new: String?) -> String {
    guard let new else { return tr("\(name) was removed") }
    guard !new.isEmpty else { return old == nil ? tr("\(name) was added") : tr("\(name) was changed") }
    return old.map { "\(name): \($0) → \(new)" } ?? "\(name): \(new)"
  }

  /// For seconds since 1970.
  static func day(of time: Int) -> String {
    let dates = [time, WallClock.now, WallClock.now - 86_400].map { WallClock.localText(of: $0, as: "%F") }
    if dates[0] == dates[1] { return tr("Today") }
    return dates[0] == dates[2] ? tr("Yesterday") : WallClock.localText(of: time, as: "%A, %x")
  }
}
