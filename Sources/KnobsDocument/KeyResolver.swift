/// Finds the place in a file that a key means as the user has typed it.
package struct KeyResolver {
  private let document: ConfigDocument
  private let topSection: ConfigPath?
  private let hasDottedKeys: Bool

  /// `topSection` is the one that the file's program takes for the top of the file.
  package init(_ document: ConfigDocument, topSection: String? = nil, hasDottedKeys: Bool = false) {
    self.hasDottedKeys = hasDottedKeys
    self.document = document
    self.topSection = topSection.map { ConfigPath([.key($0)]) }
  }

  /// The key as the file spells it: git ignores case, a dot may be part of a name, and a section may be left out.
  package func resolve(_ key: ConfigPath) throws(DocumentError) -> ConfigPath {
    let (spelled, values) = (try spelling(of: key), document.value)
    if hasDottedKeys { return joiningDots(in: spelled) }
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
    let spelled = try isTable ? spelling(of: key) : resolve(key)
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

  private func spelling(of key: ConfigPath) throws(DocumentError) -> ConfigPath {
    let spelled = try document.resolve(key)
    return document.node(at: spelled) == nil ? Self.furthest(spelled.steps[...], in: document.root).path : spelled
  }

  /// The reading of some steps that leads furthest into the file, where names in a row may be one with dots.
  private static func furthest(_ steps: ArraySlice<ConfigPath.Step>, in node: Node) -> (path: ConfigPath, missing: Int)
  {
    var best = (path: ConfigPath(steps), missing: steps.count)
    guard let first = steps.first else { return best }
    let names = steps.prefix { $0.key != nil }.compactMap(\.key)
    for length in 1...max(1, names.count) where best.missing > 0 {
      let step = names.isEmpty ? first : .key(names.prefix(length).joined(separator: "."))
      let rest = steps.dropFirst(length)
      // A plain value holds no keys, so it leads nowhere.
      guard let child = node[step], child.scalar == nil || rest.first?.key == nil else { continue }
      let inner = furthest(rest, in: child)
      if inner.missing < best.missing { best = (ConfigPath([step] + inner.path.steps), inner.missing) }
    }
    return best
  }

  /// In a file that has names with dots, as VS Code's and Java's do, `a.b` is one key beside `"a.c"`, and not a key in
  /// a new table.
  private func joiningDots(in path: ConfigPath) -> ConfigPath {
    var outer = document.site(along: path)
    if outer.node.scalar != nil, outer.path != path { outer = outer.parent }
    // A name such as VS Code's "[go]" is a table of its own, whose keys are like those around it.
    let isScope = { (step: ConfigPath.Step?) in document.format == .json && step?.key?.hasPrefix("[") == true }
    let known = outer.path.steps.count + (isScope(path.steps.dropFirst(outer.path.steps.count).first) ? 1 : 0)
    let missing = path.steps.dropFirst(known)
    let names = missing.prefix { $0.key != nil }.compactMap(\.key)
    guard outer.node.isTable, names.count > 1 else { return path }
    let keys = (isScope(outer.path.steps.last) ? outer.parent.node.keys : []) + outer.node.keys
    let hasRelative = keys.contains { $0.hasPrefix(names[0] + ".") }
    let hasSections = document.format.traits.needsSections || outer.node.hasSections
    let isMostlyDotted = keys.count { $0.holds(anyOf: ".") } * 2 > keys.count
    let isFlat = document.format.traits.isTextual ? !hasSections : document.format == .json && keys.count > 1
    let isKnownFlat = hasDottedKeys && path.steps.prefix(known).allSatisfy(isScope)
    let isLikeOthers = (hasRelative && !(document.format.traits.isTextual && hasSections)) || (isFlat && isMostlyDotted)
    guard isKnownFlat || isLikeOthers else { return path }
    return ConfigPath(path.steps.prefix(known) + [.key(names.joined(separator: "."))] + missing.dropFirst(names.count))
  }
}
