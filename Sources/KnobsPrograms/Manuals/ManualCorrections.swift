import KnobsGLib
import KnobsManual

/// A profile's `[corrections]`: what its manual's prose does not tell, or seems to tell wrongly.
///
/// Each text or key in it is a pattern for dotted keys.
struct ManualCorrections: Decodable, Sendable {
  private let switches: [String]
  private let integers: [String]
  private let numbers: [String]
  private let texts: [String]
  private let paths: [String]
  private let choices: OrderedTable<[String]>
  private let defaults: OrderedTable<String>
  /// The switches whose default is off.
  private let off: [String]
  private let unknownDefaults: [String]
  private let help: OrderedTable<String>

  private enum CodingKeys: String, CodingKey {
    case switches, integers, numbers, texts, paths, choices, defaults, off, help
    case unknownDefaults = "unknown_defaults"
  }

  func applied(to documented: ManualEntry, offWord: String) -> ManualEntry {
    func value<Value>(in table: OrderedTable<Value>) -> Value? {
      table.entries.first { documented.isAmong([$0.key]) }?.value
    }

    var entry = documented
    let kinds: [(ManualEntry.Kind, [String])] = [
      (.toggle, switches), (.integer, integers), (.decimal, numbers), (.text, texts), (.path, paths),
    ]
    if let choices = value(in: choices) {
      (entry.kind, entry.choices) = (nil, choices)
    } else if let kind = kinds.first(where: { entry.isAmong($0.1) })?.0 {
      (entry.kind, entry.choices) = (kind, [])
    }
    let isUnknown = entry.isAmong(unknownDefaults)
    entry.fallback = value(in: defaults) ?? (entry.isAmong(off) ? offWord : isUnknown ? nil : entry.fallback)
    if let help = value(in: help) {
      entry.help = help
      entry.marks.remove(.describesOff)
    }
    return entry
  }

  /// A program may print a default that it would refuse in its file.
  func withoutUnknownDefault(_ reported: ManualEntry) -> ManualEntry {
    guard reported.marks.contains(.hasReportedDefault), reported.isAmong(unknownDefaults) else { return reported }
    var entry = reported
    entry.choices.removeAll { $0 == reported.fallback }
    entry.fallback = nil
    return entry
  }
}

extension ManualEntry {
  fileprivate func isAmong(_ patterns: [String]) -> Bool {
    !patterns.isEmpty && tables.contains { ($0 + [key]).joined(separator: ".").matches(anyOf: patterns) }
  }
}
