import CGLib
import KnobsDocument

extension Store {
  package var history: History { History(of: sync.file) }

  /// What a version changed against the one that is kept before it, with secrets hidden. The first has no diff.
  package func diff(of number: Int) throws(StoreError) -> String {
    let new = try history.read(number).bytes
    guard let earlier = history.numbers.last(where: { $0 < number }), let old = try? history.read(earlier).bytes else {
      return ""
    }
    return maskedDiff(from: old, to: new)
  }

  /// What saving would change, with secrets hidden.
  package func unsavedDiff() throws(StoreError) -> String {
    maskedDiff(from: sync.savedBytes ?? [], to: try sync.preview().bytes)
  }

  package func maskedDiff(from old: [UInt8], to new: [UInt8]) -> String {
    let name = sync.file.name
    let diff = MaskedDiff(format: sync.format, mask: Secrets.mask, isSecret: hidesValue).diff(
      from: old, to: new, name: name
    ).description
    return diff.isEmpty && old != new
      ? "--- \(name)\n+++ \(name)\n@@ only the encoding or a hidden secret differs @@\n" : diff
  }
}

extension History.Version {
  /// The local date and time.
  package var timeText: String {
    guard let date = g_date_time_new_from_unix_local(time) else { return "" }
    defer { g_date_time_unref(date) }
    guard let text = g_date_time_format(date, "%Y-%m-%d %H:%M:%S") else { return "" }
    defer { g_free(text) }
    return String(cString: text)
  }

  package var authorText: String { author ?? "outside Knobs" }

  /// What it changed, in a few words.
  package var summary: String {
    let changed = keys.prefix(5).joined(separator: ", ") + (keys.count > 5 ? " and more" : "")
    if let restored { return "restored version \(restored)" + (keys.isEmpty ? "" : ": " + changed) }
    return !keys.isEmpty ? changed : number == 1 ? "as first seen" : "text only"
  }
}
