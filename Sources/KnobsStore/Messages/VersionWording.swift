import KnobsGLib

extension History.Version {
  /// The local date and time.
  package var timeText: String { Time.localText(of: time) }

  package var authorText: String { author ?? "outside Knobs" }

  /// What it changed, in a few words.
  package var summary: String {
    let changed = keys.prefix(5).joined(separator: ", ") + (keys.count > 5 ? " and more" : "")
    return switch (restored, keys.isEmpty) {
    case (let restored?, true): "restored version \(restored)"
    case (let restored?, false): "restored version \(restored): \(changed)"
    case (nil, false): changed
    case (nil, true): number == 1 ? "as first seen" : "text only"
    }
  }

  /// What stands in for a diff that shows nothing although the bytes differ.
  static func invisibleDifference(in name: String) -> String {
    "--- \(name)\n+++ \(name)\n@@ only the encoding or a hidden secret differs @@\n"
  }
}
