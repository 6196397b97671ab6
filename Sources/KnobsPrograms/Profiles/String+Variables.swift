import KnobsDocument
import KnobsGLib

extension String {
  private static let variable: PerlExpression = #"^~(?=/|$)|\$(?|(\w+)|\{(\w+)\})"#

  /// With `~` and variables replaced. Nil if one of them is not set.
  var expandingVariables: String? {
    guard utf8.contains(where: { $0.isOne(of: "~$") }) else { return self }
    var isComplete = true
    let expanded = Self.variable.replacing(in: self) { match in
      let value =
        switch match[1] {
        case "", "HOME": Folders.home
        case "XDG_CONFIG_HOME": Folders.config
        default: Environment[match[1]]
        }
      if value.isEmpty { isComplete = false }
      return value
    }
    return isComplete ? expanded : nil
  }

  /// With each `{name}` that has a value replaced by it.
  func filling(_ values: [String: String]) -> String {
    Self.placeholder.replacing(in: self) { values[$0[1]] ?? $0[0] } ?? self
  }

  private static let placeholder: PerlExpression = #"\{(\w+)\}"#
}
