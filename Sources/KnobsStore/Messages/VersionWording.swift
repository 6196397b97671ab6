import KnobsDocument
import KnobsGLib
import KnobsText

extension History.Version {
  /// The local date and time.
  package var timeText: String { WallClock.localText(of: time) }

  package var authorText: String { author ?? tr("outside Knobs") }

  /// What it changed, in a few words.
  package var summary: String {
    if isAbsent { return restored.map { tr("restored version \($0): no file") } ?? tr("no file") }
    if isTemplate { return tr("as the program ships it") }
    let changed = keys.map(\.hidingSecretShapes).briefList
    return switch (restored, keys.isEmpty) {
    case (let restored?, true): tr("restored version \(restored)")
    case (let restored?, false): tr("restored version \(restored): \(changed)")
    case (nil, false): changed
    case (nil, true): number == 1 ? tr("as first seen") : tr("text only")
    }
  }

  /// What stands in for a diff that shows nothing although the bytes differ.
  static func invisibleDifference(in name: String) -> String {
    let note = tr("only the encoding differs")
    return "--- \(name)\n+++ \(name)\n@@ \(note) @@\n"
  }
}

extension [String] {
  /// The first few, with commas between them.
  package var briefList: String {
    let first = prefix(5).joined(separator: ", ")
    return count > 5 ? tr("\(first) and more") : first
  }
}
