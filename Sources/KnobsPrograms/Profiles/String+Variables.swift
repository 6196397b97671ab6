import KnobsDocument
import KnobsGLib

extension String {
  private static let variable: PCREPattern = #"^~(?=/|$)|\$(?|(\w+)|\{(\w+)\})"#

  /// With `~` and variables replaced. Nil if one of them is not set.
  var expandingVariables: String? {
    expandingVariables { name in
      switch name {
      case "HOME": Folders.home
      case "XDG_CONFIG_HOME": Folders.config
      default: Environment[name]
      }
    }
  }

  /// The same with the variables of another process.
  func expanding(_ variables: [String: String]) -> String? {
    let usual = ["XDG_CONFIG_HOME": variables["HOME"].map { $0 + "/.config" } ?? ""]
    return expandingVariables { name in variables[name].flatMap { $0.isEmpty ? nil : $0 } ?? usual[name] ?? "" }
  }

  private func expandingVariables(to valueOf: (String) -> String) -> String? {
    guard utf8.contains(where: { $0.isOne(of: "~$") }) else { return self }
    var isComplete = true
    let expanded = Self.variable.replacing(in: self) { match in
      let value = valueOf(match[1].isEmpty ? "HOME" : match[1])
      if value.isEmpty { isComplete = false }
      return value
    }
    return isComplete ? expanded : nil
  }

  /// With each `{name}` that has a value replaced by it.
  func filling(_ values: [String: String]) -> String {
    Self.placeholder.replacing(in: self) { values[$0[1]] ?? $0[0] } ?? self
  }

  private static let placeholder: PCREPattern = #"\{(\w+)\}"#
}
