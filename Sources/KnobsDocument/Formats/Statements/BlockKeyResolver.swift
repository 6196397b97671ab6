/// Finds the place that a key means in a grammar with blocks: dots may be part of a name, and the only block of a name
/// can be called with or without `[0]`.
struct BlockKeyResolver {
  /// Whether the blocks at a path are a list even while there is only one.
  var isAlwaysList: (ConfigPath) -> Bool = { _ in false }
  var ignoresCase: (_ table: ConfigPath) -> Bool = { _ in false }

  /// How many of some names are one key, in a table that has none of them.
  var lengthOfNewKey: (_ names: [String], _ table: ConfigPath) -> Int

  func resolve(_ path: ConfigPath, in document: ConfigDocument) -> ConfigPath {
    var resolved = ConfigPath.root
    var rest = path.steps[...]
    while let step = rest.first {
      let node = document.node(at: resolved)
      let names = rest.prefix { $0.key != nil }.compactMap(\.key)
      guard !names.isEmpty else {
        rest.removeFirst()
        if step != .index(0) || node?.isList != false { resolved = resolved.appending(step) }
        continue
      }
      if node.map({ $0.isList && $0.childCount == 1 }) ?? isAlwaysList(resolved) {
        resolved = resolved.appending(.index(0))
        continue
      }
      let length = Self.lengthOfKey(names, in: node) ?? lengthOfNewKey(names, resolved)
      var name = names.prefix(length).joined(separator: ".")
      if ignoresCase(resolved), node?[name] == nil {
        name = node?.keys.first { $0.lowercased() == name.lowercased() } ?? name
      }
      resolved = resolved.appending(.key(name))
      rest = rest.dropFirst(length)
    }
    return resolved
  }

  private static func lengthOfKey(_ names: [String], in table: Node?) -> Int? {
    (1...names.count).first { length in
      let node = table?[names.prefix(length).joined(separator: ".")]
      return node != nil && (length == names.count || node?.scalar == nil)
    }
  }
}
