/// Where an edit takes place: the nodes from the root to the one in question, and the path to it.
struct EditSite {
  let text: SourceText
  let trail: [Node]
  let path: ConfigPath

  var root: Node { trail[0] }
  var node: Node { trail[trail.count - 1] }

  /// The site of the table or list around the node. That of the root is the root.
  var parent: EditSite {
    guard trail.count > 1 else { return self }
    return EditSite(text: text, trail: trail.dropLast(), path: path.parent)
  }

  /// Whether the node is in its table only through a merge key.
  var isInherited: Bool { parent.node.inherits(node) }

  var location: SourceLocation { text.location(of: node.entry.lowerBound) }

  /// Refuses to touch a value of which it is not certain where it ends.
  func requireKnownEnd() throws(DocumentError) {
    func hasAmbiguousEnd(_ node: Node) -> Bool {
      node.hasAmbiguousEnd || node.notableEntries.contains(where: hasAmbiguousEnd)
    }
    if hasAmbiguousEnd(node) { throw refusal(.ambiguousEnd(path)) }
  }

  func refusal(_ cause: EditError) -> DocumentError {
    DocumentError(cause, at: location)
  }
}
