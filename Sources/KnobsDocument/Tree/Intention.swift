/// The values that a file must hold after an edit.
struct Intention {
  private let edit: ConfigEdit
  private let site: Site
  private var values: ConfigValue

  init(_ edit: ConfigEdit, at site: Site, before: ConfigValue) throws(DocumentError) {
    self.edit = edit
    self.site = site
    values = before
    try values.apply(edit)
  }

  func isMet(by result: ConfigValue) throws(DocumentError) -> Bool {
    guard case .remove = edit else { return result == values }
    // A table or a list that has no text of its own goes with its last key or item.
    var values = values
    var parent = site.parent
    while !parent.path.isRoot, parent.node.layout == .dotted || parent.node.layout == .implied,
      values[parent.path] == .emptyTable || values[parent.path] == .list([]), result[parent.path] == nil
    {
      try values.apply(.remove(parent.path))
      parent = parent.parent
    }
    return result == values
  }
}
