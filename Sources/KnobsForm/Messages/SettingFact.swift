import KnobsDescription
import KnobsDocument
import KnobsGLib
import KnobsText

/// Something about a setting that its control does not show.
package enum SettingFact: Message {
  case deprecated
  case locked
  case withheld
  /// In the app's own words.
  case summary(String)
  case notExpanded
  case tagged(String)
  case isNull
  case hasDefault(String)
  case commentedOut(hint: String?)
  case notSet
  case defaultUnknown
  case notSetAndDefaultUnknown
  case between(String, String)
  case atLeast(String, isExclusive: Bool)
  case atMost(String, isExclusive: Bool)

  /// The start of a list, with secrets hidden.
  case items(count: Int, first: [ConfigValue])
  case pairs([String], [ConfigValue])

  package var text: String {
    switch self {
    case .deprecated: tr("Deprecated")
    case .locked: tr("Locked by a mark in the file")
    case .summary(let text): text.shortened(to: 200)
    case .withheld: tr("Not in use")
    case .notExpanded: tr("Plain text, in which nothing is expanded")
    case .tagged(let tag): tr("Tagged \(tag)")
    case .isNull: tr("Set to null")
    case .hasDefault(let label): tr("Default: \(label)")
    case .commentedOut(nil): tr("Commented out")
    case .commentedOut(let hint?): tr("Commented out: \(hint)")
    case .notSet: tr("Not set")
    case .defaultUnknown: tr("Default unknown")
    case .notSetAndDefaultUnknown: tr("Not set, default unknown")
    case .between(let least, let most): tr("From \(least) to \(most)")
    case .atLeast(let limit, isExclusive: true): tr("More than \(limit)")
    case .atLeast(let limit, isExclusive: false): tr("At least \(limit)")
    case .atMost(let limit, isExclusive: true): tr("Less than \(limit)")
    case .atMost(let limit, isExclusive: false): tr("At most \(limit)")
    case .items(0, _): tr("No items")
    case .items(let count, let first) where first.first?.isScalar != true: Self.items(count)
    case .items(let count, let first):
      Self.summary(first.map(Self.brief), after: Self.items(count) + ": ")
    case .pairs([], _): tr("Nothing set")
    case .pairs(let keys, let values):
      Self.summary(zip(keys, values).map { "\($0): \(Self.brief($1))" })
    }
  }

  /// Whether it only tells where the value comes from, which a row shows by its look.
  package var isState: Bool {
    switch self {
    case .commentedOut, .notSet, .defaultUnknown, .notSetAndDefaultUnknown: true
    default: false
    }
  }

  private static func items(_ count: Int) -> String {
    tr("\(count) item", plural: "\(count) items", count: count)
  }

  private static func brief(_ value: ConfigValue) -> String {
    switch value {
    case .list: "[…]"
    case .table: "{…}"
    default: String(value.plainText.prefix(40))
    }
  }

  private static func summary(_ parts: [String], after start: String = "") -> String {
    (start + parts.joined(separator: ", ")).escapingControls().shortened(to: 100)
  }
}

extension SettingFact {
  /// The limits of a number, but for those that only its type has.
  static func limits(of variant: Variant) -> [SettingFact] {
    var least: String?
    var most: String?
    var exclusions = (least: false, most: false)
    switch variant.kind {
    case .integer(let range):
      if range.lowerBound > Int32.min { least = "\(range.lowerBound)" }
      if range.upperBound < Int32.max { most = "\(range.upperBound)" }
    case .decimal(let range):
      let digits = Conversion.decimal(separator: Environment.decimalSeparator)
      if range.lowerBound.isFinite { least = digits.format(range.lowerBound) }
      if range.upperBound.isFinite { most = digits.format(range.upperBound) }
      let excluded = variant.details.excludedLimits
      exclusions = (excluded.contains(range.lowerBound), excluded.contains(range.upperBound))
    default:
      return []
    }
    if let least, let most, exclusions == (false, false) {
      return [.between(least, most)]
    }
    let limits = [
      least.map { atLeast($0, isExclusive: exclusions.least) },
      most.map { atMost($0, isExclusive: exclusions.most) },
    ]
    return limits.compactMap { $0 }
  }
}
