/// The ways through a whole tree. They keep no node that they make.
extension Node {
  /// Visits this node and all inside it that have their text here, parents first.
  func walk(at path: ConfigPath = .root, _ visit: (ConfigPath, Node) -> Void) {
    visit(path, self)
    guard alias == nil else { return }
    for position in 0..<childCount {
      let child = members.passingNode(at: position)
      guard rareData?.hasMergeKey != true || span.overlaps(child.entry) else { continue }
      child.walk(at: path.appending(step(toChildAt: position)), visit)
    }
  }

  /// The same for all that stands in the text, overridden values included. Merged ones count as the table's own.
  func walkWritten(at path: ConfigPath = .root, _ visit: (ConfigPath, Node) -> Void) {
    visit(path, self)
    guard let written else {
      for position in 0..<childCount {
        members.passingNode(at: position).walkWritten(at: path.appending(step(toChildAt: position)), visit)
      }
      return
    }
    for (key, node) in written {
      node.walkWritten(at: key == "<<" ? path : path.appending(.key(key)), visit)
    }
  }

  /// The node at a path, or else the nearest around it.
  func nearest(to path: ConfigPath) -> Node {
    var node = self
    for step in path.steps {
      guard let position = node.position(of: step) else { break }
      node = node.members.passingNode(at: position)
    }
    return node
  }

  /// Whether any plain value in this node's text is wanted. They are asked about in the order of ``entries``.
  func hasPlainValue(where isWanted: (Node) -> Bool) -> Bool {
    if scalar != nil { return isWanted(self) }
    if let written { return written.contains { $0.node.hasPlainValue(where: isWanted) } }
    return (0..<childCount).contains { members.passingNode(at: $0).hasPlainValue(where: isWanted) }
  }

  /// Calls `visit` with the place of each plain value in this node's text, in no order.
  func forEachScalarSpan(_ visit: (Range<Int>) -> Void) {
    if scalar != nil { return visit(span) }
    if written == nil { members.forEachSpanOfLeaf(visit) }
    for entry in notableEntries { entry.forEachScalarSpan(visit) }
  }
}
