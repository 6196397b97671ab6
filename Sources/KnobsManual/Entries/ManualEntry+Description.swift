import KnobsDescription
import KnobsText

/// What an entry comes to in a description.
extension ManualEntry {
  var isListed: Bool { !marks.contains(.isUnlisted) }

  /// With the limits that the program has reported.
  var valueKind: ValueKind? {
    switch kind {
    case .integer?:
      let (least, most) = (minimum.flatMap { Int128($0) } ?? .min, maximum.flatMap { Int128($0) } ?? .max)
      return least <= most ? .integer(least...most) : .anyInteger
    case .decimal?:
      let (least, most) = (Self.limit(minimum) ?? -.infinity, Self.limit(maximum) ?? .infinity)
      return least <= most ? .decimal(least...most) : .anyDecimal
    default:
      return kind?.valueKind
    }
  }

  /// The help for a switch under its plain name, or under the negated one.
  func help(isNegated: Bool) -> String {
    marks.contains(.describesOff) == isNegated ? help : tr("When off: \(help)")
  }

  /// A huge limit is only that of the program's type.
  private static func limit(_ text: String?) -> Double? {
    text.flatMap { Double($0) }.flatMap { abs($0) < 1e15 ? $0 : nil }
  }
}

extension ManualEntry.Kind {
  var valueKind: ValueKind {
    switch self {
    case .toggle: .toggle
    case .integer: .anyInteger
    case .decimal: .anyDecimal
    case .text, .path: .text
    case .list: .list
    case .table: .table
    }
  }
}
