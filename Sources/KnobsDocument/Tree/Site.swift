/// Where an edit takes place: the nodes from the root to the one in question, and the path to it.
struct Site {
  let text: SourceText
  let trail: [Node]
  let path: ConfigPath

  var root: Node { trail[0] }
  var node: Node { trail[trail.count - 1] }

  /// The site of the table or list around the node. That of the root is the root.
  var parent: Site {
    guard trail.count > 1 else { return self }
    return Site(text: text, trail: trail.dropLast(), path: path.parent)
  }

  /// Whether the node is in its table only through a merge key.
  var isInherited: Bool { parent.node.inherits(node) }

  var location: SourceLocation { text.location(of: node.entry.lowerBound) }

  /// Refuses to touch a value of which it is not certain where it ends.
  func requireBounds() throws(DocumentError) {
    func isUnbounded(_ node: Node) -> Bool {
      node.isUnbounded || node.notableEntries.contains(where: isUnbounded)
    }
    if isUnbounded(node) { throw refusal(.unbounded(path)) }
  }

  func refusal(_ fault: EditFault) -> DocumentError {
    DocumentError(fault, at: location)
  }
}
