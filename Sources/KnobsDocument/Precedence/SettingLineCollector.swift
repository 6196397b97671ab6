/// Lists the lines of a document in the order of its text, with those that are overridden and those that are no values.
package struct SettingLineCollector {
  private let document: ConfigDocument
  private let isWanted: (String) -> Bool
  private var found: [PlacedLine] = []

  /// Of the settings only those whose names are wanted. Without `commands`, only the lines that are values.
  package static func lines(
    of document: ConfigDocument, commands: Bool = true, where isWanted: @escaping (String) -> Bool
  )
    -> [SettingLine]
  {
    var collector = SettingLineCollector(document: document, isWanted: isWanted)
    collector.collect(in: document.root, at: .root)
    if commands { collector.collectCommands() }
    return collector.numbered
  }

  private mutating func collect(in table: Node, at path: ConfigPath) {
    if table.layout == .block, !path.isRoot {
      found += ([table.span] + table.laterHeaders).map {
        PlacedLine(SettingLine(path: path, effect: .open), at: $0.lowerBound)
      }
    }
    let members = table.written ?? table.keys.indices.map { (table.keys[$0], table.members.passingNode(at: $0)) }
    for (key, node) in members where node.scalar == nil || isWanted(key) {
      let place = path.appending(.key(key))
      let hasItemLines = node.isList && (node.layout != .bracketed || node.lastChild?.isTable == true)
      guard hasItemLines else {
        collect(node, at: place)
        continue
      }
      for (index, item) in node.children.enumerated() { collect(item, at: place.appending(.index(index))) }
    }
  }

  private mutating func collect(_ node: Node, at path: ConfigPath) {
    guard !node.isTable else { return collect(in: node, at: path) }
    guard let name = path.keys.last, isWanted(name) else { return }
    let buildsUp = document.syntax.buildsUp(name, by: node, in: document.text)
    let line = SettingLine(path: path, effect: buildsUp ? .add(node.value) : .set(node.value))
    found.append(PlacedLine(line, at: node.entry.lowerBound))
  }

  private mutating func collectCommands() {
    found += document.syntax.otherLines(in: document.text).filter { placed in
      if case .command = placed.line.effect { true } else { isWanted(placed.line.path.lastKey ?? "") }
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
