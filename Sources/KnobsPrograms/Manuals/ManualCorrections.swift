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
  private let choices: OrderedTable<[String]>
  private let defaults: OrderedTable<String>
  private let unknownDefaults: [String]
  private let help: OrderedTable<String>

  private enum CodingKeys: String, CodingKey {
    case switches, integers, numbers, texts, choices, defaults, help
    case unknownDefaults = "unknown_defaults"
  }

  func applied(to documented: ManualEntry) -> ManualEntry {
    let keys = documented.tables.map { ($0 + [documented.key]).joined(separator: ".") }
    func isAmong(_ patterns: [String]) -> Bool { keys.contains { $0.matches(anyOf: patterns) } }
    func value<Value>(in table: OrderedTable<Value>) -> Value? { table.entries.first { isAmong([$0.key]) }?.value }

    var entry = documented
    let kinds: [(ManualEntry.Kind, [String])] = [
      (.toggle, switches), (.integer, integers), (.decimal, numbers), (.text, texts),
    ]
    if let choices = value(in: choices) {
      (entry.kind, entry.choices) = (nil, choices)
    } else if let kind = kinds.first(where: { isAmong($0.1) })?.0 {
      (entry.kind, entry.choices) = (kind, [])
    }
    entry.fallback = value(in: defaults) ?? (isAmong(unknownDefaults) ? nil : entry.fallback)
    entry.help = value(in: help) ?? entry.help
    return entry
  }
}
