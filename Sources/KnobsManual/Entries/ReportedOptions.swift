import KnobsDescription
import KnobsDocument
import KnobsGLib

/// The options that a program has listed itself. Their types, defaults and choices outrank those in a manual's prose.
package struct ReportedOptions {
  private static let statedDefault: PCREPattern =
    #"(?i) ?(?|\(default: ([\w.-]+)\)|(?:The default(?: value)? is|Defaults to) ["“']?([\w-]+)["”']?\.(?=\s|$))"#

  private let format: ConfigFormat
  private var names: [String] = []
  /// By their folded names.
  private var options: [String: ManualEntry] = [:]
  /// Patterns for the keys of which the program has no others.
  package var absentUnlessListed: [String] = []
  /// The files of defaults and comments that it has printed.
  package var examples: [String] = []

  package init(format: ConfigFormat) {
    self.format = format
  }

  /// What is known of an option already stays, and one that is unlisted adds only help to it.
  package mutating func add(_ option: ManualEntry) {
    let name = format.folded(option.key)
    let isAlias = option.marks.contains(.isUnlisted)
    guard var known = options[name], isAlias || !known.marks.contains(.isUnlisted) else {
      if options.updateValue(option, forKey: name) == nil { names.append(name) }
      return
    }
    if known.help.isEmpty { known.help = option.help }
    if !isAlias {
      known.fallback = known.fallback ?? option.fallback
      known.kind = known.kind ?? option.kind
      if known.choices.isEmpty { known.choices = option.choices }
    }
    options[name] = known
  }

  /// The entries of a manual as the program has them, and then the options that the manual lacks.
  package func applied(to entries: [ManualEntry]) -> [ManualEntry] {
    let documented = entries.compactMap { entry -> ManualEntry? in
      guard let option = options[format.folded(entry.key)] else {
        return !entry.key.isPattern && entry.key.matches(anyOf: absentUnlessListed) ? nil : entry
      }
      return corrected(entry, by: option)
    }
    let known = Set(entries.map { format.folded($0.key) })
    let others = names.filter { !known.contains($0) }.compactMap { options[$0] }.map { option in
      var entry = corrected(option, by: option)
      if !entries.isEmpty, option.help.isEmpty { entry.marks.insert(.isUnlisted) }
      return entry
    }
    return documented + others
  }

  private func corrected(_ documented: ManualEntry, by option: ManualEntry) -> ManualEntry {
    var entry = documented
    if entry.key.lowercased() != option.key.lowercased() { entry.key = option.key }
    if entry.help.isEmpty { entry.help = option.help }
    (entry.minimum, entry.maximum) = (option.minimum, option.maximum)
    entry.marks.formUnion(option.marks)
    if !option.choices.isEmpty {
      (entry.kind, entry.choices) = (nil, Self.withOnePairOfTruthWords(option.choices))
    } else if let kind = option.kind, kind != .text || entry.kind != .path {
      entry.kind = kind
      if kind != .text { entry.choices = [] }
    }
    if let reported = option.fallback { take(default: reported, into: &entry, isTyped: option.kind != nil) }
    return entry
  }

  private func take(default reported: String, into entry: inout ManualEntry, isTyped: Bool) {
    let value = spelled(reported, among: entry.choices)
    entry.fallback = value
    entry.help = Self.withoutOtherDefault(entry.help, than: value, among: entry.choices)
    entry.marks.insert(.hasReportedDefault)
    if !entry.choices.isEmpty, !entry.choices.contains(value), !value.isEmpty, Int(value) == nil {
      entry.choices.append(value)
    }
    if !isTyped, let kind = entry.kind, kind.valueKind.value(of: value) == nil { entry.kind = nil }
  }

  /// A manual may be out of date. What it calls the default in other words, such as `empty`, is no contradiction.
  private static func withoutOtherDefault(_ help: String, than value: String, among choices: [String]) -> String {
    func contradicts(_ stated: String) -> Bool {
      if let one = Double(stated), let other = Double(value) { return one != other }
      if let one = BooleanWord(stated), let other = BooleanWord(value) { return one.isOn != other.isOn }
      return stated != value && choices.contains(stated) && choices.contains(value)
    }
    return statedDefault.replacing(in: help) { contradicts($0[1]) ? "" : $0[0] } ?? help
  }

  /// A program may print `true` for what its file calls `yes`.
  private func spelled(_ value: String, among choices: [String]) -> String {
    if let choice = choices.first(where: { $0.lowercased() == value.lowercased() }) { return choice }
    guard let word = BooleanWord(value), !word.isDigit else { return value }
    let choice = choices.first { BooleanWord($0).map { !$0.isDigit && $0.isOn == word.isOn } == true }
    return choice ?? Bool(value).flatMap { BooleanWord(format.traits.wordForTrue)?.word(for: $0) } ?? value
  }

  private static func withOnePairOfTruthWords(_ choices: [String]) -> [String] {
    guard choices.contains(where: { BooleanWord($0)?.isDigit == false }) else { return choices }
    return choices.uniqued { BooleanWord($0).map { "\($0.isOn)" } ?? $0 }
  }
}
