import KnobsGLib

/// Which key a dotted path means, in files whose names may have dots, ignore case or do without their section.
struct INIKeyResolver {
  let dialect: INIDialect

  func resolve(_ path: ConfigPath, in document: ConfigDocument) throws(DocumentError) -> ConfigPath {
    let spelled = joiningIndexes(spelling(of: path, in: document.root), in: document)
    let direct = try indexingSections(spelled, in: document.root)
    let hasOtherNames = dialect.findsKeysInSections || (!dialect.names.areKeysExact && dialect.sections != .subsections)
    guard hasOtherNames, document.node(at: direct) == nil else { return direct }
    let commented = document.commentedDefaults.map(\.path).uniqued()
    if let known = commented.first(where: { isSame($0, direct) }) { return known }
    guard dialect.findsKeysInSections, dialect.hasBrackets, let name = path.joiningKeys.steps.first?.key else {
      return direct
    }
    let indexes = ConfigPath(path.joiningKeys.steps.dropFirst())
    if let owner = dialect.keysOfSections.first(where: { dialect.names.folded(name).isAmong($0.value) })?.key {
      let owned = spelling(of: ConfigPath([.key(owner), .key(name)] + indexes.steps), in: document.root)
      return try indexingSections(owned, in: document.root)
    }
    for keys in [keysInSections(of: document.root), commented] {
      let matches = keys.filter { isSame(name, $0.lastKey ?? "") && !isInSpecialSection($0) }
      guard matches.count <= 1 || dialect.sections == .headings else {
        throw DocumentError(.ambiguous(name, among: matches))
      }
      if let match = matches.last { return match.appending(indexes) }
    }
    return place(ofNew: direct, named: name, in: document.root)
  }

  /// The path with each name as the file has it.
  func spelling(of path: ConfigPath, in root: Node) -> ConfigPath {
    var resolved = ConfigPath.root
    var rest = path.steps[...]
    var node: Node? = root
    while var step = rest.first {
      let names = rest.prefix { $0.key != nil }.compactMap(\.key)
      var length = 1
      if !names.isEmpty {
        let depth = resolved.steps.count
        let key = existingKey(names, in: node, depth: depth) ?? newKey(names, depth: depth, in: root)
        step = .key(key.name)
        length = key.length
      }
      rest = rest.dropFirst(length)
      // The only section of a name can be called with or without an index.
      guard step != .index(0) || node?.isTable != true else { continue }
      resolved = resolved.appending(step)
      node = node?[step]
    }
    return resolved
  }

  func isSame(_ key: String, _ other: String) -> Bool {
    dialect.names.folded(key) == dialect.names.folded(other)
  }

  func isSame(_ path: ConfigPath, _ other: ConfigPath) -> Bool {
    path.parent == other.parent && isSame(path.lastKey ?? "", other.lastKey ?? "")
  }

  /// A name in the file, and how many of the path's names it takes up.
  private typealias Key = (name: String, length: Int)

  /// The path with the index that it has left out after the name of repeated sections.
  private func indexingSections(_ path: ConfigPath, in root: Node) throws(DocumentError) -> ConfigPath {
    guard let name = path.steps.first?.key, let key = path.steps.dropFirst().first?.key else { return path }
    let place = ConfigPath([.key(name)])
    let existing = try RepeatedSections(root[name])?.index(of: key, in: place, where: isSame)
    guard let index = existing ?? (dialect.isAlwaysList(section: name) ? 0 : nil) else { return path }
    return spelling(of: ConfigPath(place.steps + [.index(index)] + path.steps.dropFirst()), in: root)
  }

  /// Where names have indexes, as in `servers[0].host`, all from the first of them on is one name.
  private func joiningIndexes(_ path: ConfigPath, in document: ConfigDocument) -> ConfigPath {
    guard let first = path.steps.firstIndex(where: { $0.index != nil }), first > 0, let name = path.steps[first - 1].key
    else { return path }
    let place = ConfigPath(path.steps[..<(first - 1)])
    let table = document.node(at: place)
    guard
      dialect.names.hasIndexes || (table?[name] == nil && table?.keys.contains { $0.hasPrefix(name + "[0]") } == true)
    else { return path }
    let rest = path.steps[first...].map { step in step.index.map { "[\($0)]" } ?? "." + (step.key ?? "") }
    return place.appending(.key(name + rest.joined()))
  }

  private func isInSpecialSection(_ key: ConfigPath) -> Bool {
    key.parent.keys.first?.matches(anyOf: dialect.specialSections + dialect.conditionalSections) == true
  }

  private func keysInSections(of root: Node) -> [ConfigPath] {
    zip(root.keys, root.children).flatMap { name, node -> [ConfigPath] in
      let section = ConfigPath([.key(name)])
      guard RepeatedSections(node) != nil else { return node.keys.map { section.appending(.key($0)) } }
      return node.children.enumerated().flatMap { index, item in
        item.keys.map { section.appending(.index(index)).appending(.key($0)) }
      }
    }
  }

  /// A key that is named without a section goes into the main one.
  ///
  /// Under mere headings keys have dots, so there the first name is a section only if it starts with a capital.
  private func place(ofNew key: ConfigPath, named name: String, in root: Node) -> ConfigPath {
    let tables = root.keys.filter { root[$0]?.isTable == true }
    let main = dialect.mainSection == "*" && tables.count == 1 ? tables.first : dialect.mainSection
    guard let main, key.lastIndex == nil, let first = key.keys.first else { return key }
    guard dialect.sections == .headings else {
      guard key.steps.count == 1 || (first.isAmong(dialect.dottedKeys) && !root.has(first)) else { return key }
      return main == "*" ? ConfigPath([.key(name)]) : spelling(of: ConfigPath([.key(main), .key(name)]), in: root)
    }
    if key.steps.count > 1, first.utf8.first?.isUppercase == true { return key }
    let section = tables.first { $0.lowercased() == first } ?? tables.first { $0 == main }
    return ConfigPath(([section, name] as [String?]).compactMap { $0.map { .key($0) } })
  }

  private func existingKey(_ names: [String], in table: Node?, depth: Int) -> Key? {
    guard let table else { return nil }
    let keys: [Key] = (1...names.count).compactMap { length in
      let given = names.prefix(length).joined(separator: ".")
      let name = table[given] == nil ? otherSpelling(of: given, in: table, depth: depth) : given
      guard let name, let found = table[name] else { return nil }
      return length == names.count || found.isSection ? (name, length) : nil
    }
    // With both [a] and [a.b], the one that has the key is meant.
    let holder = keys.first { name, length in
      length == names.count || table[name]?[names.dropFirst(length).joined(separator: ".")] != nil
    }
    if let holder { return holder }
    guard !isDotted(names) else { return keys.first { $0.length == names.count - 1 } }
    return dialect.sectionDepth == 2 ? keys.first : keys.last
  }

  private func otherSpelling(of name: String, in table: Node, depth: Int) -> String? {
    if table[name + "[]"] != nil { return name + "[]" }
    guard !dialect.names.areKeysExact else { return nil }
    return zip(table.keys, table.children).first { key, node in
      guard node.isSection else { return isSame(key, name) }
      return depth == 0 && dialect.names.foldedSection(key) == dialect.names.foldedSection(name)
    }?.0
  }

  private func isDotted(_ names: [String]) -> Bool { names.count > 2 && names[0].isAmong(dialect.dottedSections) }

  /// Below the last level of sections, dots can only be part of a name. A subsection takes all but the key.
  private func newKey(_ names: [String], depth: Int, in root: Node) -> Key {
    let length =
      if depth >= dialect.sectionDepth || (dialect.hasUnknownReader && hasOnlyDottedKeys(root)) {
        names.count
      } else if isDotted(names) || (dialect.sectionDepth == 2 && depth == 1) {
        max(1, names.count - 1)
      } else {
        1
      }
    let name = names.prefix(length).joined(separator: ".")
    let usual = dialect.listSections.first { dialect.names.foldedSection($0) == dialect.names.foldedSection(name) }
    return (depth == 0 ? usual ?? name : name, length)
  }

  private func hasOnlyDottedKeys(_ root: Node) -> Bool {
    !root.hasSections && root.keys.contains { $0.holds(anyOf: ".") }
  }
}
