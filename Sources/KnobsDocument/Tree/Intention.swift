/// The values that a file must hold after an edit.
///
/// With aliases it is about the values as they are written, each alias being just its name: that way aliases follow
/// their anchor, and nothing else may change.
struct Intention {
  private let edit: ConfigEdit
  private let site: Site

  init(_ edit: ConfigEdit, at site: Site) {
    self.edit = edit
    self.site = site
  }

  func isMet(by root: Node) throws(DocumentError) -> Bool {
    let isLiteral = site.root.hasReferences || root.hasReferences
    let result = isLiteral ? root.literalValue : root.value
    var values = isLiteral ? site.root.literalValue : site.root.value
    try values.apply(edit)
    if case .move = edit, isLiteral {
      // A move past a second anchor of the same name would give an alias another meaning.
      var resolved = site.root.value
      try resolved.apply(edit)
      guard resolved[edit.path.parent] == root.value[edit.path.parent] else { return false }
    }
    guard case .remove = edit else { return result == values }
    // What has no text of its own goes with its last key or item, and a key that is no longer repeated is no list.
    var parent = site.parent
    while !parent.path.isRoot, parent.node.layout == .dotted || parent.node.layout == .implied {
      if let items = values[parent.path]?.list, items.count == 1, result[parent.path] == items[0] {
        try values.apply(.set(parent.path, items[0]))
      } else if values[parent.path] == .emptyTable || values[parent.path] == .list([]), result[parent.path] == nil {
        try values.apply(.remove(parent.path))
      }
      parent = parent.parent
    }
    return result == values
  }
}
