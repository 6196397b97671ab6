/// Lists the lines of a document in the order of its text, with those that are overridden and those that are no values.
package struct SettingLineCollector {
  private let document: ConfigDocument
  private let wanted: (String) -> Bool
  private let hasOnlyValues: Bool
  /// A large file has the same few names in each of its tables.
  private var answers: [String: Bool] = [:]
  private var found: [PlacedLine] = []

  /// Of the settings only those whose names are wanted. With `onlyValues`, neither headers nor commands.
  package static func lines(
    of document: ConfigDocument, onlyValues: Bool = false, where isWanted: @escaping (String) -> Bool
  )
    -> [SettingLine]
  {
    var collector = SettingLineCollector(document: document, wanted: isWanted, hasOnlyValues: onlyValues)
    collector.collect(in: document.root, at: .root)
    if !onlyValues { collector.collectCommands() }
    return collector.numbered
  }

  private mutating func collect(in table: Node, at path: ConfigPath) {
    if !hasOnlyValues, table.layout == .block, !path.isRoot {
      found += ([table.span] + table.laterHeaders).map {
        PlacedLine(SettingLine(path: path, effect: .open), at: $0.lowerBound)
      }
    }
    if let written = table.written {
      for (key, node) in written { collect(member: node, named: key, of: path) }
    } else {
      for (index, key) in table.keys.enumerated() {
        collect(member: table.members.passingNode(at: index), named: key, of: path)
      }
    }
  }

  private mutating func collect(member node: Node, named key: String, of table: ConfigPath) {
    guard node.scalar == nil || isWanted(key, isAtTop: table.isRoot) else { return }
    let place = table.appending(.key(key))
    guard node.isList, node.layout != .bracketed || node.lastChild?.isTable == true else {
      return collect(node, at: place)
    }
    for (index, item) in node.children.enumerated() { collect(item, at: place.appending(.index(index))) }
  }

  private mutating func collect(_ node: Node, at path: ConfigPath) {
    guard !node.isTable else { return collect(in: node, at: path) }
    guard let name = path.lastKey ?? path.parent.lastKey, isWanted(name, isAtTop: false) else { return }
    let buildsUp = document.syntax.buildsUp(name, by: node, in: document.text)
    let line = SettingLine(path: path, effect: buildsUp ? .add(node.value) : .set(node.value))
    found.append(PlacedLine(line, at: node.entry.lowerBound))
  }

  private mutating func isWanted(_ name: String, isAtTop: Bool) -> Bool {
    guard !isAtTop else { return wanted(name) }
    let answer = answers[name] ?? wanted(name)
    answers[name] = answer
    return answer
  }

  private mutating func collectCommands() {
    found += document.syntax.otherLines(in: document.text).filter { placed in
      if case .command = placed.line.effect { true } else { wanted(placed.line.path.lastKey ?? "") }
    }
  }

  private var numbered: [SettingLine] {
    let sorted = found.sorted { $0.offset < $1.offset }
    return zip(sorted, document.text.locations(of: sorted.map(\.offset))).map { placed, location in
      var line = placed.line
      line.line = location.line
      return line
    }
  }
}
