extension ConfigDocument {
  /// Where a new value belongs in a file that has names with dots, as VS Code's and Java's do: `a.b` is one key beside
  /// `"a.c"`, and not a key in a new table.
  package func joiningDots(in path: ConfigPath) -> ConfigPath {
    let outer = site(along: path)
    let missing = path.steps.dropFirst(outer.path.steps.count)
    let names = missing.compactMap(\.key)
    guard outer.node.isTable, names.count > 1, names.count == missing.count else { return path }
    let keys = outer.node.keys
    let hasRelative = keys.contains { $0.hasPrefix(names[0] + ".") }
    let isFlat = format.traits.isTextual && outer.node.innerChildren.allSatisfy(\.isList)
    let isMostlyDotted = keys.count { $0.holds(anyOf: ".") } * 2 > keys.count
    guard hasRelative || (isFlat && isMostlyDotted) else { return path }
    return outer.path.appending(.key(names.joined(separator: ".")))
  }
}
