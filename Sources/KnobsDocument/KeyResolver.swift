/// Finds the place in a file that a key means as the user has typed it.
package struct KeyResolver {
  private let document: ConfigDocument
  private let topSection: ConfigPath?

  /// `topSection` is the one that the file's program takes for the top of the file.
  package init(_ document: ConfigDocument, topSection: String? = nil) {
    self.document = document
    self.topSection = topSection.map { ConfigPath([.key($0)]) }
  }

  /// The key as the file spells it: git ignores case, a dot may be part of a name, and a section may be left out.
  package func resolve(_ key: ConfigPath) throws(DocumentError) -> ConfigPath {
    let (spelled, values) = (try document.resolve(key), document.value)
    guard let topSection, values[spelled] == nil else { return spelled }
    if spelled.parent == topSection, let last = spelled.steps.last, values[last]?.isScalar == true {
      return ConfigPath([last])
    }
    return spelled.steps.count == 1 && values[topSection]?.table != nil ? topSection.appending(spelled) : spelled
  }

  /// The same for a key that is to be set. A table is never put into the top section, and a key that a schema
  /// declares is never joined.
  package func resolve(toSet key: ConfigPath, isTable: Bool, isDeclared: (ConfigPath) -> Bool) throws(DocumentError)
    -> ConfigPath
  {
    let spelled = try isTable ? document.resolve(key) : resolve(key)
    let joined = joiningDots(in: spelled)
    return joined == spelled || isDeclared(spelled) ? spelled : joined
  }

  /// The way from a table to a key that is added to it by name. One with dots is a key in a section, if the file can
  /// have nothing else.
  package func steps(ofNewKey name: String, in table: ConfigPath) -> [ConfigPath.Step] {
    let traits = document.format.traits
    guard traits.isTextual, !document.holdsNamedBlocks(at: table) else { return [.key(name)] }
    let parsed = table.isRoot && traits.needsSections ? try? ConfigPath(parsing: name) : nil
    let dotted = parsed.flatMap { $0.steps.count > 1 ? $0 : nil }
    guard let spelled = try? document.resolve(dotted ?? table.appending(.key(name))),
      dotted != nil || spelled.parent == table
    else {
      return [.key(name)]
    }
    return Array(spelled.steps.dropFirst(table.steps.count))
  }

  /// What a key that is not found may have been meant as. The likeliest mistake is a name that has a dot in it.
  package static func alternatives(to key: ConfigPath) -> [ConfigPath] {
    let names = key.keys
    return names.indices.dropLast().map {
      ConfigPath((names[..<$0] + [names[$0...].joined(separator: ".")]).map { .key($0) })
    }
  }

  /// In a file that has names with dots, as VS Code's and Java's do, `a.b` is one key beside `"a.c"`, and not a key in
  /// a new table.
  private func joiningDots(in path: ConfigPath) -> ConfigPath {
    let outer = document.site(along: path)
    let missing = path.steps.dropFirst(outer.path.steps.count)
    let names = missing.compactMap(\.key)
    guard outer.node.isTable, names.count > 1, names.count == missing.count else { return path }
    let keys = outer.node.keys
    let hasRelative = keys.contains { $0.hasPrefix(names[0] + ".") }
    let isFlat = document.format.traits.isTextual && outer.node.innerChildren.allSatisfy(\.isList)
    let isMostlyDotted = keys.count { $0.holds(anyOf: ".") } * 2 > keys.count
    guard hasRelative || (isFlat && isMostlyDotted) else { return path }
    return outer.path.appending(.key(names.joined(separator: ".")))
  }
}
