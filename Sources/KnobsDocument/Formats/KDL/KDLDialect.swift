/// What one program makes of the nodes of KDL. Each list has patterns for the end of a dotted key.
struct KDLDialect: Dialect {
  var kind: EditError.FileKind = .ini

  /// The nodes whose arguments are their name: `output "DP-1" { … }`.
  var namedBlocks: [String]
  /// The nodes that are a list even while there is only one, and those whose arguments are.
  var listNodes: [String]
  var argumentLists: [String]
  /// The keys that are written as properties.
  var properties: [String]
  /// Whether a switch is a node without arguments, and those that take `true` or `false` all the same.
  var hasBareSwitches: Bool
  var valuedSwitches: [String]

  private enum CodingKeys: String, CodingKey {
    case properties
    case namedBlocks = "named_blocks"
    case listNodes = "list_nodes"
    case argumentLists = "argument_lists"
    case hasBareSwitches = "bare_switches"
    case valuedSwitches = "valued_switches"
  }

  func isNamedBlock(_ path: ConfigPath) -> Bool { path.ends(inAnyOf: namedBlocks) }
  func isListOfNodes(_ path: ConfigPath) -> Bool { path.lastKey != nil && path.ends(inAnyOf: listNodes) }
  func hasListOfArguments(_ path: ConfigPath) -> Bool { path.ends(inAnyOf: argumentLists) }
  func isProperty(_ path: ConfigPath) -> Bool { path.ends(inAnyOf: properties) }

  func isBareSwitch(_ path: ConfigPath) -> Bool {
    hasBareSwitches && !isProperty(path) && !path.ends(inAnyOf: valuedSwitches)
  }
}

extension ConfigPath {
  /// Whether its last keys match the names of a dotted pattern, one by one. A dot before the first is the top of the file.
  fileprivate func ends(inAnyOf patterns: [String]) -> Bool {
    guard !patterns.isEmpty, case let keys = [""] + keys else { return false }
    return patterns.contains { pattern in
      let names = pattern.utf8.split(separator: UInt8(ascii: "."), omittingEmptySubsequences: false)
      return names.count <= keys.count
        && zip(names.reversed(), keys.reversed()).allSatisfy { $1.isAmong([String(utf8: $0)]) }
    }
  }
}

extension ConfigFormat {
  init(name: String, dialect: KDLDialect) {
    var traits = FormatTraits(hasNull: true, tellsWholeNumbersApart: true)
    traits.separatesByBlanks = true
    traits.hasOnlyBareSwitches = true
    self.init(name: name, traits: traits, syntax: KDLSyntax(dialect: dialect))
  }
}
