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
      case "XDG_DATA_HOME": Folders.data[0]
      default: Environment[name]
      }
    }
  }

  /// The same, once for each folder of a variable at its start that has several.
  var expansions: [String] {
    let lists = ["$XDG_CONFIG_DIRS": Folders.systemConfig, "$XDG_DATA_DIRS": Array(Folders.data.dropFirst())]
    guard let (name, folders) = lists.first(where: { hasPrefix($0.key) }) else {
      return expandingVariables.map { [$0] } ?? []
    }
    return folders.compactMap {
      ("/" + $0.pathComponents.joined(separator: "/") + dropFirst(name.count)).expandingVariables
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

  /// The names that stand in braces.
  var placeholders: [String] { Self.placeholder.all(in: self).map { $0[1] } }

  private static let placeholder: PCREPattern = #"\{(\w+)\}"#
}
